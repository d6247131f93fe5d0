"""The one way to change a user's file: where a value changes, and nowhere else."""
