"""replay: tell a logged game, check it against the rules, and say if its deck has changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cardforge.engine.game import Game
from cardforge.engine.game_errors import reporting_game_errors
from cardforge.jobs.steps.deck_lists import listed_deck, pool_of
from cardforge.model.changes import changes
from cardforge.model.deck import Source
from cardforge.model.findings import CardforgeError, Finding, Place, misuse
from cardforge.model.wording import count
from cardforge.playtest.log import LoggedDeck, LoggedGame, read_log
from cardforge.playtest.replay import check_playable, games_of, replay
from cardforge.playtest.wording import ending, seat_names
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck


@dataclass(frozen=True)
class Replayed:
    story: list[str]
    games: int
    findings: list[Finding]


def replay_log(path: Path, number: int = 1, deck_now: str | None = None, lines: bool = False) -> Replayed:
    """Check every game, and tell the one at `number`, from 1."""
    story: list[str] = []
    findings: list[Finding] = []
    tables: list[Game] = []
    games, setting = 0, None
    for games, logged in enumerate(read_log(path), 1):
        match = logged.match
        if setting != (setting := (match.game, match.players, match.rules, id(match.decks))):
            check_playable(logged, path)
            tables = games_of(logged)
        game = tables[logged.number % 2]
        events = replay(logged, game, path)
        if games == number:
            names = seat_names(match, match.bots, logged.number)
            words, end = match.spec.words(game, names), logged.events[-1][1]
            story = [f"{match.spec.title}, seed {match.seed}: {', '.join(names)}.", match.spec.notice]
            with reporting_game_errors(match.game, "telling a game"):
                told = [(words.event(event, True) or "", event.get("line")) for event in events]
            cited = lines and logged.has_rules
            story += [text + f"  [line {line}]" * bool(cited and text and line) for text, line in told]
            story = [*filter(None, story), ending(names, end["winners"])]
            for side, source in enumerate(logged.sources):
                findings += _deck_changes(logged, source, path, None if side else deck_now)
    if number > games:
        raise misuse(
            "bad-option", f"This log holds {count(games, 'game')}, not {number}.", "give a lower --number"
        )
    return Replayed(story, games, findings)


def _deck_changes(logged: LoggedGame, source: LoggedDeck, log: Path, given: str | None) -> Iterator[Finding]:
    place = Place(str(log), logged.events[0][0])
    try:
        options = ReadOptions(**source.reading)
        homes = [given or source.beside(log), *(each.beside(log) for each in source.pool[1:])]
        now = pool_of([read_deck(home, options) for home in homes])
        now = listed_deck(now, source.deck_list.beside(log))[0] if source.deck_list else now
        rules = {name: file for name, file in now.source.rules.items() if name in source.rules}
        then = source.deck()
        # That a later release has reworded its own file is no change to the deck.
        rules = dict(then.source.rules) if source.built_in and not rules else rules
        edits = changes(then, now.model_copy(update={"source": Source(rules=rules)}))
    except (CardforgeError, TypeError, AttributeError):
        if given:
            raise
        message = f"{source.name} can no longer be read where it was, so it may have changed."
        yield Finding("note", "deck-not-found", message, "name it with --deck to compare", place)
        return
    if edits:
        more = f"; and {len(edits) - 5} more" * (len(edits) > 5)
        message = f"{source.name} has changed since this game: {'; '.join(map(str, edits[:5]))}{more}."
        yield Finding("warning", "deck-changed", message, "the game is told with the deck as it was", place)
