"""What the terminal shows and asks: safe text, findings, progress and a match at the keyboard."""
