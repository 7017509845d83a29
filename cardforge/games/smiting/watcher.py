"""Follows a game of Smiting, for its log, its review and what a player sees."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardforge.engine.record import Event, Record
from cardforge.games.story import Storyteller
from cardforge.rules.play.game import RulesGame, RulesState
from cardforge.rules.play.view import View, Viewer

_ATTACK = "attack (a card, the mark) with (a card, the attacker)"
_ATTACKED = f"after {_ATTACK}"
_BLOCK = "intercept (a card) with (a card, the blocker)"
_HIT = "hit (a card) with (a card, the source) for (a number, the damage)"
_DESTROY = "destroy (a card) with (a card, the killer)"
_READ = ("Health", "full Health", "bonus", "armour", "resistance", "rest")
_HEALING = re.compile(r"(?i)^At the start of your turn, this \S+ regains? [^,.]* Health\.?$")


class Unit(NamedTuple):
    """A card on the grid, with its numbers as abilities leave them."""

    number: int
    seat: int
    #: From 0, in its pile and then in the grid.
    place: int
    column: int
    row: int
    health: int
    rolled: int
    bonus: int
    armour: int
    resistance: int
    rest: int


class Blow(NamedTuple):
    """An attack that is chosen or offered, with its cards by number."""

    attacker: int
    target: int
    blockers: tuple[int, ...]


class Seen(NamedTuple):
    units: dict[int, Unit]
    #: By action, the attacks on offer; or under None the one that may be blocked.
    blows: dict[int | None, Blow]
    #: By host, the cards that are attached to it.
    attached: dict[int, list[int]]


@dataclass(slots=True)
class _Stay:
    rolled: int = 0
    health: int = 0
    #: The damage that was brought against it, before its own abilities.
    endured: float = 0
    #: The turn in which it left the grid.
    left: int | None = None


class SmitingWatcher(Storyteller):
    watched = (
        *(
            "Health",
            "blow",
            "front line",
            "starter",
            "take a turn",
            _ATTACK,
            _ATTACKED,
            _BLOCK,
            _HIT,
            _DESTROY,
        ),
        *(f"read {name}" for name in _READ),
    )
    routine = (
        "Health",
        "full Health",
        "wounds",
        "rest",
        "dying",
        "target",
        "starter",
        "attack count",
        "last loss",
        "excess",
        "damage",
    )

    def __init__(self, game: RulesGame, record: Record) -> None:
        super().__init__(game, record)
        self.seats = [player - 1 for player in game.bringers]
        #: By card, in the order that they were laid.
        self.stays = defaultdict[int, _Stay](_Stay)
        self.columns: dict[int, int] = {}
        self.fronts: dict[int, int] = {}
        self.turn = self.target = self.moved = 0
        #: The damage of a hit before the card's abilities, and for a log after them.
        self.damage = self.dealt = 0
        #: Whether this attack's blow was rolled, and has yet to hit; and whose damage is yet to be told.
        self.rolled, self.striking, self.struck = False, False, 0
        self.has_first = False
        #: The first card of a swap, and the column that it left.
        self.swapping: tuple[int, int] | None = None
        self.came_from = 0

    def note(self, name: str, *values: int) -> None:
        if name == "Health":
            self.note_health(*values[:4])
        elif name == "blow":
            self.note_blow(values[1])
        elif name == _ATTACKED:
            self.note_attacked(values[2])
        elif name == _HIT:
            self.note_hit(values[1], values[3])
        elif name == _ATTACK:
            self.note_attack(values[2], values[1])
        elif name == _BLOCK:
            self.target = values[2]
            self.tell_of("block", self.target, column=self.columns.get(self.target))
        elif name == _DESTROY and values[1] in self.stays:
            self.stays[values[1]].left = self.turn
        elif name == "take a turn":
            self.turn += 1
        elif name == "front line":
            self.fronts.setdefault(values[0] - 1, values[1])
        elif name == "starter":
            self.pause()
            self.tell_first(values[1] - 1)

    def tell_of(self, event: str, card: int, **keys: object) -> None:
        if self.logged:
            self.tell(event, seat=self.seats[card], card=self.game.copies[card].name, **keys)

    def note_health(self, card: int, new: int, old: int, shown: int) -> None:
        if card not in self.stays:
            self.stays[card] = _Stay(new, new)
            return
        stay = self.stays[card]
        stay.health, self.struck = new, 0
        if new > old:
            self.tell_of("regain", card, health=shown)
        elif shown > 0:
            self.tell_of("damage", card, damage=old - new, health=shown)
        else:
            # Damage beyond what removes the card is not endured.
            stay.endured -= max(0, self.damage - old + new)
            self.tell_of("damage", card, damage=max(self.dealt, old - new), health=0)
        self.damage = self.dealt = 0

    def note_blow(self, force: float) -> None:
        self.rolled, self.striking, self.struck = True, True, self.target
        self.stays[self.target].endured += max(0, force)

    def note_attacked(self, attacker: int) -> None:
        # The engine does not roll a blow that could not pass the armour, so its average stands for it.
        if not self.rolled and self.stays[attacker].left is self.stays[self.target].left is None:
            self.note_blow(dice.mean if (dice := self.game.copies[attacker].attack) else 0)
        self.striking = False
        self.tell_unhurt()

    def tell_unhurt(self) -> None:
        if self.struck and self.stays[self.struck].left is None:
            self.tell_of("damage", self.struck, damage=0, health=max(1, self.stays[self.struck].health))
        self.struck = 0

    def note_hit(self, card: int, damage: int) -> None:
        if not self.striking or card != self.target:
            self.stays[card].endured += damage
        self.striking, self.struck, self.damage, self.dealt = False, card, damage, damage

    def note_attack(self, attacker: int, mark: int) -> None:
        self.pause()
        self.target, self.rolled = mark, False
        if self.logged:
            at, target = self.columns[mark], self.game.copies[mark].name
            self.tell_of("attack", attacker, column=self.columns.get(attacker), target=target, at=at)

    def pause(self) -> None:
        if not self.logged:
            return
        if not self.striking:
            self.tell_unhurt()
        if self.held is not None:
            width = self.game.setting.options["Columns"]
            grids: list[list[list[object]]] = [[[] for _ in range(int(width))] for _ in (0, 1)]
            for card, stay in self.stays.items():
                grids[self.seats[card]][self.columns[card]].append([self.game.copies[card].name, stay.health])
            self.tell("grid", columns=grids)
            self.release()
        if len(set(self.fronts.values())) == 2:
            self.tell_first(int(self.fronts[1] < self.fronts[0]))

    def tell_first(self, seat: int) -> None:
        if not self.has_first:
            self.has_first = True
            self.tell("first", seat=seat, fronts=[self.fronts.get(each, 0) for each in (0, 1)])

    def move(self, card: int, column: int) -> None:
        self.moved, self.came_from = card, self.columns.get(card, 0)
        self.columns[card] = column

    def hear(self, event: Event) -> bool:
        kind = event["event"]
        if kind == "set" and event["name"] == "damage":
            self.dealt = event["to"]["number"]
        if kind == "turn":
            self.pause()
            self.tell("turn", seat=event["seat"], turn=event["number"])
        if (
            kind == "move"
            and event["from"] == event["to"] == "grid"
            and event["from_seat"] == event["to_seat"]
        ):
            self.hear_swap(event["to_seat"])
            return True
        if kind == "move":
            gone = self.moved in self.stays and self.stays[self.moved].left is not None
            if event["from"] == "grid" and event["to"] != "grid" and not gone:
                self.stays[self.moved].left = self.turn
            return event["from"] == "deck" or (gone and self.stays[self.moved].health <= 0)
        # Each card that regains Health would be told at every turn, hurt or not.
        return (kind == "shuffle" and not self.turn) or (
            kind == "ability" and bool(_HEALING.match(event["ability"]))
        )

    def hear_swap(self, seat: int) -> None:
        if self.swapping is None:
            self.swapping = self.came_from, self.moved
            return
        columns, cards = zip(*sorted([self.swapping, (self.came_from, self.moved)]), strict=True)
        self.swapping = None
        self.pause()
        self.tell(
            "swap", seat=seat, cards=[self.game.copies[card].name for card in cards], columns=[*columns]
        )

    def end(self, winners: Sequence[int]) -> None:
        self.pause()
        health, self.record.dealt = [], []
        for seat in (0, 1):
            stays = {card: stay for card, stay in self.stays.items() if self.seats[card] == seat}
            health.append(sum(stay.health for stay in stays.values() if stay.left is None))
            front = [*stays][: int(self.game.setting.options["Columns"])]
            self.record.dealt.append({self.game.setting.cards[card - 1][0] - 1 for card in front})
            self.measure_stays(seat, stays)
        cleared = any(
            all(self.stays[card].left is not None for card in self.stays if self.seats[card] == seat)
            for seat in (0, 1)
        )
        self.record.measure("stalls", not cleared)
        if winners:
            self.tell("result", seat=winners[0], how="cleared" if cleared else "health", health=health)

    def measure_stays(self, seat: int, stays: dict[int, _Stay]) -> None:
        measure, copies, turns, endured, lost = self.record.measure, self.game.copies, 0, 0.0, 0
        for card, stay in stays.items():
            measure(
                ("stay", copies[card].name), stayed := self.turn if stay.left is None else stay.left, 1, seat
            )
            turns, endured = turns + stayed, endured + stay.endured
            lost += max(0, stay.rolled - stay.health) if stay.left is None else stay.rolled
        measure("stay", turns, len(stays), seat)
        # The damage that a point of Health costs, times an average card's Health. Counting only removed
        # cards would flatter the loser, since a winner loses just its frailest.
        sturdiness = sum(stay.rolled for stay in stays.values()) / max(1, len(stays))
        measure("endured", endured * sturdiness, lost, seat)

    @staticmethod
    def look(state: RulesState, view: View) -> Seen:
        with state.loaded() as machine:
            viewer = Viewer(machine, view.seat)
            numbers = list(zip(*map(viewer.of_cards, _READ), strict=True))
            columns, rows = (machine.array(f"Table.{key}", viewer.size) for key in ("column", "row"))
            units = {
                card: Unit(card, seat, place, columns[card], rows[card] - 1, *numbers[card])
                for seat in (0, 1)
                for place, card in enumerate(viewer.cards("grid", seat))
            }
            attached: dict[int, list[int]] = {}
            for card in (*viewer.cards("kit", 0), *viewer.cards("kit", 1)):
                attached.setdefault(viewer.host[card], []).append(card)
        return Seen(units, dict(_blows(state, view)), attached)


def _blows(state: RulesState, view: View) -> Iterator[tuple[int | None, Blow]]:
    if _may_block(state) and view.options:
        yield None, _blow(state)
    for action, option in view.options.items() if "may attack" in view.asked else ():
        ahead, events = state.foreseen(action) if option["of"] else (state, [])
        notes = [event["values"] for event in events if event.get("name") == _ATTACK]
        if notes:
            waiting = len(notes) == 1 and _may_block(ahead)
            yield action, Blow(notes[0][2], notes[0][1], _blow(ahead).blockers if waiting else ())


def _may_block(state: RulesState) -> bool:
    return bool(state.options) and "may block" in state.asked


def _blow(state: RulesState) -> Blow:
    with state.loaded() as machine:
        grid, first = Viewer(machine, state.to_act).cards("grid", state.to_act), machine.module.first_variable
        stored = machine.array("Table.variables", len(machine.module.variables))
        blockers = (
            grid[option["of"][0]["position"] - 1] for option in state.options.values() if option["of"]
        )
        in_order = sorted(blockers, key=machine.array("Table.column", len(state.game.copies)).__getitem__)
        return Blow(stored[first["shared", "attacker"]], stored[first["shared", "target"]], tuple(in_order))
