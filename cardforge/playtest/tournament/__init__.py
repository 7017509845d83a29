"""Every pairing of several decks: the standings, the verdicts, and the cards that decide a pairing."""
