"""Every edit that `tune` may make to a deck."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from math import inf
from typing import Any, Literal, get_args, get_origin

from cardforge.engine.abilities import Ability
from cardforge.engine.spec import GameSpec
from cardforge.games.built_in import BuiltIn
from cardforge.model import limits
from cardforge.model.cards import Card, FieldValue, folded
from cardforge.model.deck import Deck
from cardforge.model.dice import Dice
from cardforge.model.edits import Edit
from cardforge.playtest.tuning import values
from cardforge.playtest.tuning.values import Step

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Move:
    """One change to the deck. It is several edits when it keeps a total or spreads a score."""

    edits: tuple[Edit, ...]
    distance: float
    bold: bool
    #: How much of the deck its value stands for, to try the weightiest first.
    weight: float = 0.0
    spreads: bool = False

    @property
    def target(self) -> tuple[int | None, Path]:
        """Moves with the same target are smaller and larger versions of each other."""
        return None if self.spreads else self.edits[0].card, self.edits[0].path

    @property
    def kind(self) -> str:
        return str(self.edits[0].path[0])

    @property
    def cost(self) -> float:
        """Any edit costs more than the size of one. Rules and copies cost more than a number on a card."""
        return (
            len(self.edits) + min(0.9, abs(self.distance) / 4) + {"games": 0.5, "copies": 1}.get(self.kind, 0)
        )


def lockable(deck: Deck, spec: GameSpec) -> list[str]:
    fields = ["abilities", "copies", "growth", "ubiquity", "health", "attack", *spec.fields, *deck.fields]
    return [*fields, "rules", *spec.options.model_fields, *(card.name for card in deck.cards)]


def moves(deck: Deck, spec: GameSpec, rules: Mapping[str, Any], locks: Collection[str]) -> list[Move]:
    locked = {folded(lock) for lock in locks}

    def free(edit: Edit) -> bool:
        if edit.card is None:
            return edit.path[2] not in rules and locked.isdisjoint(("rules", folded(str(edit.path[2]))))
        name, key = deck.cards[edit.card].name, str(edit.path[0])
        return locked.isdisjoint(map(folded, (name, key, f"{name}.{key}")))

    found = [*_option_moves(deck, spec), *_card_moves(deck, spec)]
    spare = [Edit(i, ("copies",), c.copies, c.copies) for i, c in enumerate(deck.cards) if c.copies]
    found += _copy_moves(deck, [edit for edit in spare if free(edit)])
    for key in (*spec.tunable, *spec.fields):
        held = [
            (i, card.fields.get(key, getattr(card, key, None)))
            for i, card in enumerate(deck.cards)
            if card.copies
        ]
        scores = [Edit(index, (key,), old, old) for index, old in held if type(old) is int]
        found += _spreading_moves([edit for edit in scores if free(edit)])
    return [move for move in found if all(map(free, move.edits))]


def _option_moves(deck: Deck, spec: GameSpec) -> Iterator[Move]:
    options, own = spec.options_for(deck), spec.name in deck.source.rules
    for name, field in spec.options.model_fields.items():
        old, steps = getattr(options, name), list[Step]()
        if name in spec.fixed_options:
            continue
        if isinstance(old, bool):
            steps = [Step(not old, 1, True)]
        elif get_origin(field.annotation) is Literal:
            steps = [Step(choice, 1, True) for choice in get_args(field.annotation) if choice != old]
        elif isinstance(old, int):
            # A rules file states each option's range, and lint holds an edit to it.
            steps = list(
                values.numbers(old, least=1 if old > 0 and (isinstance(spec, BuiltIn) or not own) else -1000)
            )
        yield from (
            Move((Edit(None, ("games", spec.name, name), old, s.value),), s.distance, s.bold) for s in steps
        )


def _card_moves(deck: Deck, spec: GameSpec) -> Iterator[Move]:
    played = list(spec.played(deck))
    for index, card in enumerate(deck.cards):
        abilities = [(at, ability) for holder, at, ability in played if holder is card]
        for path, old, size, steps in _values(card, spec, abilities) if card.copies else ():
            yield from (
                Move((Edit(index, path, old, s.value),), s.distance, s.bold, size * card.copies)
                for s in steps
            )


def _values(
    card: Card, spec: GameSpec, abilities: list[tuple[int, Ability]]
) -> Iterator[tuple[Path, FieldValue, float, Iterator[Step]]]:
    for index, ability in abilities:
        slots = [slot.value for slot in ability.slots.values() if not isinstance(slot.value, str)]
        size = max((slot.mean if isinstance(slot, Dice) else slot for slot in slots), default=0)
        text = card.abilities[index]
        # A point in a sentence weighs more than a point of a die.
        yield ("abilities", index), text, 3 * size, values.sentences(text, ability)
    for key in (*spec.tunable, *spec.fields):
        old = card.fields.get(key, getattr(card, key, None))
        if spec.fields.get(key) == "dice" and old is not None:
            old = Dice.parse(str(old))
        if isinstance(old, Dice):
            yield (key,), str(old), old.mean, values.rolls(old)
        elif isinstance(old, int) and not isinstance(old, bool):
            yield (key,), old, abs(old) if key in spec.fields else 1, values.numbers(old, min(0, old))


def _spreading_moves(scores: list[Edit]) -> Iterator[Move]:
    """When most cards have the same score, no single edit matters, so give many of them different ones."""
    for shared, sharing in Counter(edit.old for edit in scores).most_common(1):
        alike = [edit for edit in scores if edit.old == shared]
        for eighths in range(1, 9) if sharing > max(3, len(scores) / 2) else ():
            size = max(2, sharing * eighths // 8)
            lowest = max(min(1, int(shared)), int(shared) - size // 2)
            chosen = (replace(alike[n * sharing // size], new=lowest + n) for n in range(size))
            edits = tuple(edit for edit in chosen if edit.new != shared)
            yield Move(edits, -eighths / 8, eighths in (4, 8), inf, spreads=True)


def _copy_moves(deck: Deck, free: list[Edit]) -> Iterator[Move]:
    def allowed(edit: Edit, change: int) -> Edit | None:
        card = deck.cards[edit.card or 0]
        required, new = deck.copy_range(card), card.copies + change
        least, most = (required.min, required.max) if required else (0, None)
        fits = least <= new <= (limits.COPIES if most is None else most)
        return Edit(edit.card, edit.path, card.copies, new) if fits else None

    # What makes up the total should be a card that matters little: one with no abilities, and many copies.
    fillers = sorted(
        free, key=lambda e: (len(deck.cards[e.card or 0].abilities), -deck.cards[e.card or 0].copies)
    )[:20]
    for edit in free:
        copies = deck.cards[edit.card or 0].copies
        for change in dict.fromkeys((-1, 1, -(copies // 2) or -1, -copies, copies)):
            if (changed := allowed(edit, change)) is None:
                continue
            balance = (allowed(other, -change) for other in fillers if other.card != edit.card)
            filler = next((each for each in balance if each and each.new), None)
            if deck.total is None or filler:
                edits = (changed, filler) if deck.total is not None and filler else (changed,)
                yield Move(edits, -4.0 if change == -copies else change / copies, True, copies / 2)
