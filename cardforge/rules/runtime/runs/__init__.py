"""What plays many games: a batch, a lesson and a search."""
