"""Looking for the fewest and smallest edits that mend a deck."""
