"""What each screen can call. A function's name is its address, and `CALLS` lists those of a module."""
