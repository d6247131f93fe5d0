"""The jobs behind the studio: a folder's files kept open, looked through, and changed a card at a time."""
