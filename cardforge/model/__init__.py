"""Cards, decks, findings and results as plain values. Nothing here reads or writes a file."""
