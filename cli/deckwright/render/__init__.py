"""Card faces and aids, laid out on pages, and exported."""
