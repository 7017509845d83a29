"""Files to a Deck and back, keeping each value's place."""
