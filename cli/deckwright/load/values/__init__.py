"""One written value to what its field means: numbers, lists, notations and bounds."""
