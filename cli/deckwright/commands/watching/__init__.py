"""`render --watch`: renders at each save, and serves a page that reloads itself."""
