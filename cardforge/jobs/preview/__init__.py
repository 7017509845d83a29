"""A page of the cards that follows the deck's files."""
