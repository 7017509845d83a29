"""The provisional rules of Smiting, in the rulebook's order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from math import tanh
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING

from cardforge.engine.chance import roll_off, shuffle
from cardforge.engine.game import OVER, State
from cardforge.engine.record import Record
from cardforge.games.smiting.moves import (
    ATTACK,
    ATTACKING,
    BLOCK,
    BLOCKING,
    DECLINE,
    SWAP,
    SWAPPING,
    Column,
    Unit,
    View,
    beside,
    blocker_row,
    targets,
)

if TYPE_CHECKING:
    from cardforge.games.smiting.game import Smiting


class SmitingState(State):
    """Column c of one grid faces column c of the other."""

    __slots__ = (
        *("attacks", "column", "game", "gone", "grids", "phase"),
        *("quiet", "row", "sturdiness", "target", "turn", "turns"),
    )

    def __init__(self, game: Smiting, rng: Random, record: Record) -> None:
        super().__init__(rng, record)
        self.game = game
        #: Cards that were never laid out, or have left the grid.
        self.gone: tuple[int, ...] = ()
        self.grids = [self._lay_out(pack[:]) for pack in game.packs]
        #: By seat, the average Health that was rolled.
        self.sturdiness = tuple(fmean(unit.rolled for unit in chain(*grid)) for grid in self.grids)
        self.turns = [0, 0]
        self.turn = self.column = self.row = self.target = self.attacks = self.quiet = 0
        self.phase = SWAPPING
        fronts = [[column[0] for column in grid if column] for grid in self.grids]
        record.deal([unit.card for unit in front] for front in fronts)
        if record.events is not None:
            laid = [[[[game.names[u.card], u.health] for u in col] for col in grid] for grid in self.grids]
            record.tell("grid", columns=laid)
        one, other = (sum(unit.health for unit in front) for front in fronts)
        self.first = roll_off((0, 1), 20, rng) if one == other else int(other < one)
        record.tell("first", seat=self.first, fronts=[one, other])
        if one == other:
            self._start_turn(self.first)
        else:
            self.to_act = 1 - self.first

    # Setting up

    def _lay_out(self, pack: list[int]) -> list[Column]:
        options = self.game.options
        shuffle(pack, self.rng)
        room = options.columns * options.rows
        self.gone += tuple(pack[room:])
        units = []
        for card in pack[:room]:
            dice = self.game.cards[card].health
            health = max(1, dice.roll(self.rng)) if dice else 1
            units.append(Unit(card, health, health))
        return [tuple(units[column :: options.columns]) for column in range(options.columns)]

    def _swap(self, one: int, other: int) -> None:
        grid, names = self.grids[self.to_act], self.game.names
        cards = [names[grid[one][0].card], names[grid[other][0].card]]
        self.record.tell("swap", seat=self.to_act, cards=cards, columns=[one, other])
        grid[one], grid[other] = grid[other][:1] + grid[one][1:], grid[one][:1] + grid[other][1:]

    # What a player may do

    def legal_actions(self) -> list[int]:
        if self.to_act == OVER:
            return []
        if self.phase == ATTACKING:
            return [DECLINE, *(ATTACK + column for column in targets(self.grids[1 - self.turn], self.column))]
        if self.phase == BLOCKING:
            return [DECLINE, *(BLOCK + column for column in self._blockers())]
        filled = [number for number, column in enumerate(self.grids[self.to_act]) if column]
        return [DECLINE, *(SWAP + 100 * one + other for one, other in combinations(filled, 2))]

    def _blockers(self) -> Iterator[int]:
        seat = 1 - self.turn
        grid = self.grids[seat]
        for column in range(max(0, self.target - 1), min(len(grid), self.target + 2)):
            row = blocker_row(column, self.target)
            if row < len(grid[column]):
                unit = grid[column][row]
                self._used(unit, "ex")
                if unit.ready_at <= self.turns[seat] or self.game.traits[unit.card].blocks_when_ex:
                    yield column

    def _used(self, unit: Unit, moment: str) -> None:
        if uses := self.game.traits[unit.card].uses.get(moment):
            self.record.usable.update(uses)

    def play(self, action: int) -> None:
        if self.phase == SWAPPING:
            if action != DECLINE:
                self._swap(*divmod(action - SWAP, 100))
            self._start_turn(self.first)
        elif self.phase == BLOCKING:
            self._block(None if action == DECLINE else action - BLOCK)
        elif action == DECLINE:
            self._next_attacker(self.column + 1)
        else:
            self._attack(action - ATTACK)

    # A turn

    def _start_turn(self, seat: int) -> None:
        """Turns in which nobody can attack pass in this loop, since there may be too many for recursion."""
        while True:
            self.turn, self.attacks = seat, 0
            self.turns[seat] += 1
            self.record.tell("turn", seat=seat, turn=self.rounds + 1)
            self._regain(seat)
            if self._find_attacker(0) or self._turn_ends_game():
                return
            seat = 1 - seat

    def _regain(self, seat: int) -> None:
        traits = self.game.traits
        for number, column in enumerate(self.grids[seat]):
            for row, unit in enumerate(column):
                if unit.health < unit.rolled and traits[unit.card].regains:
                    rolled = sum(max(0, dice.roll(self.rng)) for dice in traits[unit.card].regains)
                    health = min(unit.rolled, unit.health + rolled)
                    self._put(seat, number, row, unit._replace(health=health))
                    self._used(unit, "regain")
                    self.record.tell("regain", seat=seat, card=self.game.names[unit.card], health=health)

    def _put(self, seat: int, column: int, row: int, *unit: Unit) -> None:
        """Replace the card at a place; with no card, its column closes up."""
        cards = self.grids[seat][column]
        self.grids[seat][column] = cards[:row] + unit + cards[row + 1 :]

    def _find_attacker(self, start: int) -> bool:
        if not self.rounds and self.attacks >= self.game.options.opening_attacks:
            return False
        grid, now, traits = self.grids[self.turn], self.turns[self.turn], self.game.traits
        for column in range(start, len(grid)):
            for row, unit in enumerate(grid[column]):
                if unit.ready_at <= now and traits[unit.card].attack:
                    self.column, self.row = column, row
                    self.phase, self.to_act = ATTACKING, self.turn
                    return True
        return False

    def _next_attacker(self, start: int) -> None:
        if not self._find_attacker(start) and not self._turn_ends_game():
            self._start_turn(1 - self.turn)

    def _exhaust(self, seat: int, column: int, row: int) -> Unit:
        unit = self.grids[seat][column][row]
        ready_at = self.turns[seat] + self.game.traits[unit.card].ex_turns
        self._put(seat, column, row, Unit(unit.card, unit.health, unit.rolled, ready_at, unit.endured))
        self._used(unit, "ex")
        return unit

    def _attack(self, target: int) -> None:
        attacker = self._exhaust(self.turn, self.column, self.row)
        self.attacks += 1
        self.target, self.phase, self.to_act = target, BLOCKING, 1 - self.turn
        if self.record.events is not None:
            card, at = (
                self.game.names[attacker.card],
                self.game.names[self.grids[self.to_act][target][0].card],
            )
            self.record.tell("attack", seat=self.turn, card=card, column=self.column, target=at, at=target)

    def _block(self, column: int | None) -> None:
        if column is None:
            self._strike(self.target, 0)
            return
        row = blocker_row(column, self.target)
        blocker = self._exhaust(self.to_act, column, row)
        self.record.tell("block", seat=self.to_act, card=self.game.names[blocker.card], column=column)
        self._strike(column, row)

    def _strike(self, column: int, row: int) -> None:
        traits, own, seat = self.game.traits, self.grids[self.turn], 1 - self.turn
        dice, unit = traits[own[self.column][self.row].card].attack, self.grids[seat][column][row]
        force = dice.roll(self.rng) if dice else 0
        for neighbour in beside(own, self.column, self.row):
            force += traits[neighbour.card].boost
            self._used(neighbour, "boost")
        damage = max(0, force - traits[unit.card].armour)
        self._used(unit, "hit")
        # Damage beyond what removes the card is not endured.
        endured = unit.endured + max(0, force - max(0, damage - unit.health))
        unit = Unit(unit.card, max(0, unit.health - damage), unit.rolled, unit.ready_at, endured)
        self.record.tell(
            "damage", seat=seat, card=self.game.names[unit.card], damage=damage, health=unit.health
        )
        if unit.health:
            self._put(seat, column, row, unit)
        else:
            self._remove(seat, column, row, unit)
        if any(self.grids[seat]):
            self._next_attacker(self.column + 1)
        else:
            self._count_turn()
            self._finish(self.turn, "cleared")

    def _remove(self, seat: int, column: int, row: int, unit: Unit) -> None:
        self._put(seat, column, row)
        self.gone += (unit.card,)
        self.quiet = -1
        self._note_stay(seat, unit, self.rounds + 1)

    # Winning

    def _health(self) -> list[int]:
        return [sum(unit.health for column in grid for unit in column) for grid in self.grids]

    def _count_turn(self) -> None:
        self.rounds += 1
        self.quiet += 1
        self.record.score([sum(map(len, grid)) for grid in self.grids])

    def _turn_ends_game(self) -> bool:
        self._count_turn()
        armed = any(self.game.traits[u.card].attack for grid in self.grids for col in grid for u in col)
        if armed and self.quiet < self.game.options.stall_turns:
            return False
        one, other = self._health()
        self._finish(roll_off((0, 1), 20, self.rng) if one == other else int(other > one), "health")
        return True

    def _finish(self, winner: int, how: str) -> None:
        self.winners, self.to_act = (winner,), OVER
        self.record.tell("result", seat=winner, how=how, health=self._health())
        self.record.measure("stalls", how != "cleared")
        for seat, grid in enumerate(self.grids):
            for unit in chain(*grid):
                self._note_stay(seat, unit, self.rounds)

    def _note_stay(self, seat: int, unit: Unit, turns: int) -> None:
        self.record.measure("stay", turns, seat=seat)
        self.record.measure(("stay", self.game.names[unit.card]), turns, seat=seat)
        # The damage that a point of Health costs, times an average card's Health. Counting only removed
        # cards would flatter the loser, since a winner loses just its frailest.
        self.record.measure("endured", unit.endured * self.sturdiness[seat], unit.rolled - unit.health, seat)

    # For bots

    def view(self, seat: int) -> View:
        grids = (tuple(self.grids[0]), tuple(self.grids[1]))
        return View(
            seat, self.phase, grids, tuple(self.turns), self.column, self.row, self.target, self.quiet
        )

    def redeal(self, seat: int) -> None:
        """Every card in play is face up."""

    def detach(self) -> None:
        self.grids, self.turns = [grid[:] for grid in self.grids], self.turns[:]

    def census(self) -> Iterable[int]:
        return chain(self.gone, (unit.card for grid in self.grids for column in grid for unit in column))

    def prospects(self, seat: int) -> float:
        """A side is as strong as how long it can last, times how hard it can hit meanwhile."""
        force, powers = self.game.force, []
        for owner, grid in enumerate(self.grids):
            next_turn = self.turns[owner] + (owner != self.turn)
            units = [unit for column in grid for unit in column]
            hits = sum(force[unit.card] * (0.7 if unit.ready_at > next_turn else 1) for unit in units)
            powers.append(sum(unit.health + 3 for unit in units) * (hits + 1))
        return 0.5 + 0.5 * tanh(2 * (powers[seat] - powers[1 - seat]) / sum(powers))
