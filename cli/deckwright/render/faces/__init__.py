"""One card: its template, colours, symbols, art and text."""
