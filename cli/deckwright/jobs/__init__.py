"""A module or folder for each verb, and what they share. A job gives a report and unsaved files."""
