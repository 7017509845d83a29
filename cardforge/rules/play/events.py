"""The machine's events as a log's events, which name things as the rules file does and never by number."""

import json
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import takewhile
from typing import Any

from cardforge.engine.record import Event, Record
from cardforge.rules.lower import actions
from cardforge.rules.lower.module import Module
from cardforge.rules.lower.verbs import ABILITY_RUNS, ANNOUNCED, CANCELLED
from cardforge.rules.play.machine import Machine
from cardforge.rules.play.watching import Watcher
from cardforge.rules.runtime import cards, memory

_SORTS = {
    memory.PILE: "pile", memory.PLAYER: "player", memory.TEAM: "team", memory.NUMBER: "number",
    memory.WORD: "word", memory.ABILITY: "ability",
}  # fmt: skip
_ABILITY_EVENTS = {ABILITY_RUNS: "ability", ANNOUNCED: "announce", CANCELLED: "cancel"}
_SEAT_EVENTS = {actions.SKIPPING: "skip", actions.AGAIN: "extra-turn"}


def action_of(choice: Event) -> int:
    """An option's number comes from what it is, so that a saved log outlives any change to the compiler."""
    text = json.dumps([choice["words"], choice["declined"], choice["of"]], sort_keys=True)
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())


def take_words(machine: Machine) -> list[int]:
    """What the machine has written since the last call."""
    words: list[int] = machine.array("Work.event", machine["Work.logged"] * memory.EVENT_WORDS).tolist()
    machine["Work.logged"] = 0
    return words


def pass_on(words: Sequence[int], module: Module, watcher: Watcher) -> None:
    names, watched, size, note = Names(module), module.setting.watched, memory.EVENT_WORDS, watcher.note
    if watcher.record.events is None:
        # There are only notes, and so many that taking them column by column saves a third of the time.
        for number, a, b, c, d, e in zip(*(words[at::size] for at in range(2, size)), strict=True):
            note(watched[number - 1], a, b, c, d, e)
        return
    for at in range(0, len(words), size):
        kind = words[at]
        if kind == memory.NOTED:
            note(watched[words[at + 2] - 1], *words[at + 3 : at + size])
        elif kind != memory.PART:
            if kind == memory.MOVED:
                watcher.move(words[at + 7] & 0xFFFF, words[at + 7] >> 16)
            for event in names.events(kind, *words[at + 2 : at + size]):
                event.setdefault("line", words[at + 1])
                for part in takewhile(
                    lambda part: words[part] == memory.PART, range(at + size, len(words), size)
                ):
                    event["of"].append(names.part(*words[part + 2 : part + 6]))
                watcher.event(event)


def take_options(machine: Machine) -> list[Event]:
    """Those of the decision at which it has paused."""
    machine.run("write_options")
    pass_on(take_words(machine), machine.module, watcher := Watcher(None, Record(logged=True)))
    return watcher.record.events or []


class Names:
    def __init__(self, module: Module) -> None:
        self.module = module

    def card(self, design: int) -> str | None:
        return self.module.designs[design - 1].name if design else None

    def seats(self, mask: int) -> list[int]:
        return [seat for seat in range(self.module.players) if mask >> (seat + 1) & 1]

    def pile(self, number: int, key: str = "pile") -> dict[str, Any]:
        pile = self.module.piles[number]
        seat = "seat" if key == "pile" else f"{key}_seat"
        return {key: pile.name + f" {pile.number}" * bool(pile.number), seat: seat_of(pile.player)}

    def value(self, sort: str, value: int) -> dict[str, Any]:
        module = self.module
        if sort == "pile":
            return self.pile(value)
        if sort == "ability":
            return {sort: module.program.abilities[value - 1].sentence}
        if sort in ("word", "dice"):
            return {"word": module.words[value] if sort == "word" else module.dice.get(value, "")}
        return {
            sort: bool(value) if sort == "flag" else seat_of(value) if sort in ("player", "team") else value
        }

    def part(self, sort: int, value: int, pile: int, position: int) -> dict[str, Any]:
        if sort == memory.CARD:
            return {"card": self.card(value), **self.pile(pile), "position": position}
        return self.value(_SORTS[sort], value)

    def events(self, kind: int, *parts: int) -> Iterator[Event]:
        a, b, c, d, e, _ = parts
        match kind:
            case memory.MOVED:
                how = (
                    "gather"
                    if e & cards.GATHERED
                    else "deal"
                    if e & cards.DEALT and not e & cards.FACE_DOWN
                    else "move"
                )
                places = self.pile(b, "from") | self.pile(c, "to")
                yield {"event": "move", "card": self.card(a), **places, "how": how, "seen": self.seats(d)}
            case memory.SHUFFLED:
                yield {"event": "shuffle", **self.pile(a)}
            case memory.SHOWN:
                yield {"event": "show", "card": self.card(a), **self.pile(b), "seen": self.seats(c)}
            case memory.HINTED:
                name = self.module.fields[d]
                told = {"field": name, "value": str(self.module.designs[a - 1].fields.get(name, "none"))}
                yield {"event": "hint", "card": self.card(a), **self.pile(b), "to_seat": seat_of(c), **told}
            case memory.CHANGED:
                yield self.change(parts)
            case memory.TURN:
                yield {"event": "turn", "seat": seat_of(a), "number": b}
            case memory.ROUND:
                yield {"event": "round", "number": a}
            case memory.OUT:
                yield {"event": "out", "seat": seat_of(a), "how": ("leaves", "loses", "wins")[b]}
            case memory.ROLLED:
                yield {"event": "roll", "dice": self.module.dice[a], "total": b}
            case memory.OPTION:
                form = self.module.forms[a]
                words = "" if c else form.words
                yield {
                    "event": "choice",
                    "seat": seat_of(b),
                    "words": words,
                    "declined": bool(c),
                    "of": [],
                    "line": form.line,
                } | ({} if form.line else {"ability": form.sentence})
            case memory.SAID:
                yield from self.said(a, seat_of(b), c, d, e)

    def change(self, parts: Sequence[int]) -> Event:
        number, thing, new, old, design, seen = parts
        (holder, name), attribute = list(self.module.declared.attributes.items())[number]
        card = {"card": self.card(design)}
        whose = {} if holder == "shared" else card if holder == "card" else self.value(holder, thing)
        value = card if attribute.sort == "card" else self.value(attribute.sort, new)
        event = {"event": "set", "name": name, "of": whose, "to": value}
        return (
            event
            | ({"was": old} if attribute.sort == "number" else {})
            | ({"seen": self.seats(seen)} if design else {})
        )

    def said(self, what: int, seat: int | None, value: int, detail: int, seen: int) -> Iterator[Event]:
        if what >= 0:
            yield {"event": "say", "seat": seat, "words": self.module.forms[what].words}
        elif what in _SEAT_EVENTS:
            yield {"event": _SEAT_EVENTS[what], "seat": seat}
        elif what == actions.REVERSING:
            yield {"event": "reverse"}
        elif what == actions.CHOSE:
            yield {"event": "name", "seat": seat, "to": self.value(actions.NAMED_SORTS[detail], value)}
        elif what in _ABILITY_EVENTS:
            sentence = self.value("ability", value + 1)
            yield {
                "event": _ABILITY_EVENTS[what],
                "seat": seat,
                **sentence,
                "card": self.card(detail),
                "seen": self.seats(seen),
            }
        elif what == actions.GATHERING:
            yield {"event": "gather", **self.pile(value)}
        elif what == actions.DEALING:
            yield {"event": "deal", "cards": value}


def seat_of(player: int) -> int | None:
    return player - 1 if player else None
