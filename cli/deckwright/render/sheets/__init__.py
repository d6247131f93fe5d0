"""Cards on paper: the grid, the backs and the marks around them."""
