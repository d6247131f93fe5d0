"""The browser front end: a server on this computer, and the pages that it serves."""
