"""Playing a logged game again, to check it against the rules."""

import json
from itertools import zip_longest
from pathlib import Path
from typing import Any

from cardforge.engine.chance import stream
from cardforge.engine.game import OVER, Game, IllegalAction
from cardforge.engine.game_errors import reporting_game_errors
from cardforge.engine.record import Event, Record
from cardforge.games import format1
from cardforge.model.findings import CardforgeError, Place, has_errors, refusal
from cardforge.playtest.log import LoggedGame, damaged


def check_playable(logged: LoggedGame, path: Path) -> None:
    match = logged.match
    spec, options = match.spec, match.options
    for deck in match.decks:
        seated = match.players in spec.players and spec.seats(deck, options, match.players)
        if not seated or has_errors(spec.check(deck, options)):
            raise damaged(
                path, logged.events[0][0], f"Its deck cannot play {spec.title} with so many players."
            )


def games_of(logged: LoggedGame) -> list[Any]:
    """With its decks each way round. A built-in game that was logged without its rules is of format 1."""
    match = logged.match
    create = format1.GAMES.get(match.game) if not logged.has_rules else None
    with reporting_game_errors(match.game, "setting up"):
        return [
            (create or match.spec.create)(match.seated(side), match.options, match.players) for side in (0, 1)
        ]


def replay(logged: LoggedGame, game: Game, path: Path) -> list[Event]:
    """The game's events, once each is known to follow from the seed, the actions and the rules."""
    match, (last_line, end) = logged.match, logged.events[-1]
    record, refused = Record(logged=True), None
    with reporting_game_errors(match.game, "replaying a game"):
        state = game.start(stream(match.seed, logged.number, "table"), record)
        for index, action in enumerate(logged.actions, 1):
            try:
                state.apply(action)
            except IllegalAction:
                refused = index
                break
    # Through JSON, since the log's tuples have become lists.
    played: list[Event] = json.loads(json.dumps(record.events))
    for (line, event), expected in zip_longest(logged.events[1:-1], played, fillvalue=(last_line, None)):
        if isinstance(expected, tuple) and refused:
            break
        if (
            isinstance(expected, tuple)
            or event is None
            or any(expected.get(k) != v for k, v in event.items())
        ):
            due = (
                "no further event"
                if isinstance(expected, tuple)
                else json.dumps(expected, ensure_ascii=False)
            )
            raise _broken(path, line, f"Here the rules give {due[:300]}.")
    if refused:
        raise _broken(path, last_line, f"Its action number {refused:,} was not legal.")
    if end["winners"] != list(state.winners) and not (end.get("stopped") and logged.has_rules):
        raise _broken(path, last_line, f"By the rules its winners are {list(state.winners)}.")
    if state.to_act != OVER and not end.get("stopped"):
        raise _broken(path, last_line, "It ends in the middle of the game.")
    return played


def _broken(path: Path, line: int, why: str) -> CardforgeError:
    remedy = "the log was edited, or a plugin’s rules have changed since it was written"
    return refusal(
        "log-mismatch", f"This game does not follow the rules. {why}", remedy, Place(str(path), line)
    )
