"""The registry of games, and one folder for each built-in game."""
