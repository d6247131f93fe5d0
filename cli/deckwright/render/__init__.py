"""Card faces, laid out on pages."""
