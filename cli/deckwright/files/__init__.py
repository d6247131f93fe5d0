"""The only code that touches the user's disk or shares out work among processes and threads."""
