"""Templates: finding and running them, and making what a designer's own one writes safe to print."""
