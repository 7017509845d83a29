"""An exception in a game's own code, reported as a finding."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from cardforge.model.findings import CardforgeError, Place, refusal


@contextmanager
def reporting_game_errors(game: str, doing: str) -> Iterator[None]:
    try:
        yield
    except (CardforgeError, BrokenPipeError):
        raise
    except Exception as problem:
        frame = traceback.extract_tb(problem.__traceback__)[-1]
        raise refusal(
            "game-failed",
            f"The game {game} failed while {doing} ({type(problem).__name__}: {problem}).",
            "the fault is in the game’s code, not in the deck: tell its author",
            Place(frame.filename, frame.lineno),
        ) from problem
