"""Check a card deck, have bots play it, and print it."""
