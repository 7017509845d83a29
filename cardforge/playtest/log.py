"""The game log: JSON Lines, which hold all that a replay needs.

The first `start` carries the decks themselves, and each `end` the actions that were taken.
"""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from pydantic import BaseModel, Field, StrictInt, ValidationError

from cardforge.engine.record import Event
from cardforge.games.built_in import LoggedRules
from cardforge.model import limits
from cardforge.model.cards import FieldValue, card_record, recorded_card
from cardforge.model.deck import Deck, Source
from cardforge.model.findings import CardforgeError, Place, refusal
from cardforge.playtest.match import Match, Outcome
from cardforge.system import bundled
from cardforge.system.encodings import encoding_of

#: Format 2 also holds the game's rules file. A plugin's game has none, and is written as 1.
FORMAT = 2


class LogWriter:
    def __init__(self, file: IO[str], path: Path) -> None:
        self._file, self._folder = file, path.parent
        self._decks: tuple[Deck, ...] = ()

    def write(self, match: Match, events: list[Event]) -> None:
        file = match.file
        start = {**events[0], "format": FORMAT if file else 1}
        if match.decks is not self._decks:
            self._decks = match.decks
            start["decks"] = [self._record(deck) for deck in match.decks]
            if file:
                start["decks"][0] |= {"rules": {match.game: file.text}, "built_in": match.built_in}
        self._file.writelines(json.dumps(event, ensure_ascii=False) + "\n" for event in (start, *events[1:]))

    def write_all(self, match: Match, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            if outcome.events:
                self.write(match, outcome.events)

    def _record(self, deck: Deck) -> dict[str, Any]:
        source = self._whereabouts(deck.source.path)
        if deck.source.deck_list:
            source["pool"] = [self._whereabouts(each.source.path) for each in deck.source.pool]
            source["deck_list"] = self._whereabouts(deck.source.deck_list)
        cards = [card_record(card) for card in deck.cards]
        return {
            "name": deck.name,
            "games": deck.games,
            "cards": cards,
            "glossary": deck.glossary,
            "reading": deck.source.reading,
            **source,
        }

    def _whereabouts(self, path: Path) -> dict[str, Any]:
        path = Path(os.path.abspath(path))
        if path.parent.parent == bundled.CARDS and path.name == "deck.yaml":
            return {"bundled": path.parent.name}
        if path.drive == Path(os.path.abspath(self._folder)).drive:
            return {"path": Path(os.path.relpath(path, self._folder)).as_posix()}
        return {"path": path.as_posix()}


class Whereabouts(BaseModel):
    """Where a file was read: a bundled deck's name, or a path from the log's folder."""

    bundled: str | None = None
    path: str | None = None

    def beside(self, log: Path) -> Path:
        return bundled.CARDS / Path(self.bundled).name if self.bundled else log.parent / (self.path or "")


class LoggedDeck(Whereabouts):
    name: str
    games: dict[str, dict[str, FieldValue]]
    cards: list[dict[str, Any]] = Field(max_length=limits.DESIGNS)
    #: If it was a deck list, that file and the decks that it drew on.
    deck_list: Whereabouts | None = None
    pool: list[Whereabouts] = []
    reading: dict[str, Any] = {}
    #: The text of the rules file, by its game's name.
    rules: dict[str, str] = {}
    #: Whether they were a built-in game's, whose own events the log then has.
    built_in: bool = False
    glossary: dict[str, str] = {}

    def deck(self) -> Deck:
        rules = {
            name: LoggedRules(Path(f"{name}.rules"), it, self.built_in) for name, it in self.rules.items()
        }
        cards = tuple(map(recorded_card, self.cards))
        return Deck(
            name=self.name, games=self.games, cards=cards, glossary=self.glossary, source=Source(rules=rules)
        )


class _Start(BaseModel):
    game: str
    seed: StrictInt
    players: StrictInt
    number: StrictInt = Field(ge=0)
    bots: tuple[str, ...]
    rules: dict[str, FieldValue]
    decks: list[LoggedDeck] | None = Field(default=None, min_length=1, max_length=2)


class _End(BaseModel):
    winners: list[StrictInt]
    actions: list[StrictInt]


@dataclass(frozen=True)
class LoggedGame:
    match: Match
    number: int
    sources: list[LoggedDeck]
    #: From `start` to `end`, each with its line.
    events: list[tuple[int, Event]]
    actions: list[int]

    @property
    def has_rules(self) -> bool:
        return self.match.game in self.sources[0].rules


def read_log(path: Path) -> Iterator[LoggedGame]:
    """One game at a time, so that a log of any length can be checked."""
    events: list[tuple[int, Event]] = []
    sources: list[LoggedDeck] = []
    decks: tuple[Deck, ...] = ()
    for line, event in _events(path):
        if (event["event"] == "start") == bool(events):
            raise damaged(
                path, line, "The game before this has no end." if events else "No game has started."
            )
        events.append((line, event))
        if event["event"] != "end":
            continue
        first, opening = events[0]
        if isinstance(opening.get("format"), int) and opening["format"] > FORMAT:
            raise refusal(
                "log-format",
                "A later cardforge wrote this log.",
                "upgrade cardforge",
                Place(str(path), first),
            )
        start, end = _typed(_Start, opening, path, first), _typed(_End, event, path, line)
        try:
            sources = start.decks or sources
            decks = tuple(each.deck() for each in sources) if start.decks else decks
        except ValidationError:
            raise damaged(path, first, "The deck that it holds cannot be read.") from None
        if not decks or len(start.bots) != start.players or any(deck.size > limits.CARDS for deck in decks):
            raise damaged(path, first, "Its deck or its players are missing or wrong.")
        match = Match(start.game, decks, start.rules, start.bots, start.seed)
        yield LoggedGame(match, start.number, sources, events, end.actions)
        events = []
    if events or not decks:
        raise damaged(path, events[-1][0] if events else None, "It ends before a game does.")


def _typed(model: type[Any], event: Event, path: Path, line: int) -> Any:
    try:
        return model.model_validate(event)
    except ValidationError as invalid:
        raise damaged(path, line, f'Its key "{invalid.errors()[0]["loc"][0]}" is missing or wrong.') from None


def _events(path: Path) -> Iterable[tuple[int, Event]]:
    number = 0
    try:
        with path.open("rb") as file:
            encoding = encoding_of(file.readline(limits.FILE_BYTES))
        with path.open(encoding=encoding or "utf-8") as text:
            for number, line in enumerate(iter(lambda: text.readline(limits.FILE_BYTES), ""), 1):
                if line.strip():
                    event = json.loads(line)
                    if not isinstance(event, dict) or not isinstance(event.get("event"), str):
                        raise ValueError
                    yield number, event
    except OSError as problem:
        remedy = "give a file that playtest or play wrote with --log"
        raise refusal(
            "missing-file", f"This cannot be read: {problem.strerror}.", remedy, Place(str(path))
        ) from None
    except UnicodeError:
        raise damaged(path, None, "It is not UTF-8 text.") from None
    except (ValueError, RecursionError):
        raise damaged(path, number, "This line is not a game event.") from None


def damaged(path: Path, line: int | None, why: str) -> CardforgeError:
    remedy = "give a log just as playtest or play wrote it with --log"
    return refusal("bad-log", f"This is not a whole game log. {why}", remedy, Place(str(path), line))
