"""Resolves the phrases of a sentence. Each module adds to the class of the one before it: binding, pronouns,
things, selections, conditions."""
