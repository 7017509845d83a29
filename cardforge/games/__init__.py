"""One folder for each game, handed over as a GameSpec."""
