"""What each card does to a game: measuring it, judging it, and saying so."""
