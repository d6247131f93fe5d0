"""One reader for each kind of card file. All of them give the same `Listing`."""
