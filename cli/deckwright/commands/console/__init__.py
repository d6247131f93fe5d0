"""What the terminal shows and asks: safe text, findings, estimates, progress and a match at the keyboard."""
