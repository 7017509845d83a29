"""Why a sentence was refused, and what to write for it."""
