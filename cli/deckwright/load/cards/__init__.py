"""A file's lines to a deck: which card each line means, and what that card's fields are."""
