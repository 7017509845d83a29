"""Smiting, as format 1 logged it. Column c of one grid faces column c of the other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from random import Random
from typing import Any, NamedTuple

from cardforge.engine.chance import roll_off, shuffle
from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.engine.sentences import match
from cardforge.games.format1.state import ReplayedState
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.dice import Dice

#: An attack or a block adds a column, and a swap 100 times one column and the other.
DECLINE, ATTACK, BLOCK, SWAP = 0, 100, 200, 1000
SWAPPING, ATTACKING, BLOCKING = range(3)


class Traits(NamedTuple):
    blocks_when_ex: bool
    ex_turns: int
    regains: list[Dice]
    armour: int
    boost: int


@dataclass
class Unit:
    card: int
    health: int
    rolled: int
    #: It is EX until its owner has started this many turns.
    ready_at: int = 0


def _traits(card: Card) -> Traits:
    def said(pattern: str) -> list[Any]:
        nouns = tuple(filter(None, (card.type, card.kind)))
        found = (match(pattern, text, nouns) for text in card.abilities)
        return [slots and slots["n"].value for slots in found if slots is not None]

    return Traits(
        not said("When EX( \\(exhausted\\)), this {card} cannot block attack(s)."),
        1 if said("This {card} is EX until (the|its) owner's next turn.") else 2,
        said("At the start of your turn, this {card} regain(s) {n:dice} Health."),
        sum(said("This {card} take(s) {n:int} (less|fewer) damage from each attack.")),
        sum(said("Card(s) beside this {card} deal(s) {n:int} extra damage.")),
    )


class Smiting:
    def __init__(self, decks: Sequence[Deck], options: Any, players: int) -> None:
        self.players, self.options = players, options
        self.cards: list[Card] = []
        self.packs: list[list[int]] = [[], []]
        for pack, deck in zip(self.packs, decks, strict=True):
            for card in filter(lambda card: card.health, deck.designs):
                pack += [len(self.cards)] * card.copies
                self.cards.append(card)
        self.names = [card.name for card in self.cards]
        self.traits = list(map(_traits, self.cards))

    def start(self, rng: Random, record: Record) -> "SmitingState":
        return SmitingState(self, rng, record)


class SmitingState(ReplayedState):
    def __init__(self, game: Smiting, rng: Random, record: Record) -> None:
        super().__init__(rng, record)
        self.game, self.turns, self.phase = game, [0, 0], SWAPPING
        self.grids = [list(map(list, self._lay_out(pack[:]))) for pack in game.packs]
        self.turn = self.column = self.row = self.target = self.attacks = self.quiet = 0
        laid = [[[[game.names[u.card], u.health] for u in column] for column in grid] for grid in self.grids]
        self.tell("grid", columns=laid)
        one, other = (sum(column[0].health for column in grid if column) for grid in self.grids)
        self.first = roll_off((0, 1), 20, rng) if one == other else int(other < one)
        self.tell("first", seat=self.first, fronts=[one, other])
        if one == other:
            self._start_turn(self.first)
        else:
            self.to_act = 1 - self.first

    def _lay_out(self, pack: list[int]) -> list[list[Unit]]:
        options, units = self.game.options, []
        shuffle(pack, self.rng)
        for card in pack[: options.columns * options.rows]:
            health = max(1, self._roll(self.game.cards[card].health))
            units.append(Unit(card, health, health))
        return [units[column :: options.columns] for column in range(options.columns)]

    def _roll(self, dice: Dice | None) -> int:
        return dice.roll(self.rng) if dice else 0

    def _name(self, unit: Unit) -> str:
        return self.game.names[unit.card]

    def _units(self, *seats: int) -> Iterator[Unit]:
        return chain(*(column for seat in seats for column in self.grids[seat]))

    def legal_actions(self) -> list[int]:
        if self.to_act == OVER:
            return []
        grid = self.grids[self.to_act if self.phase == SWAPPING else 1 - self.turn]
        filled = [number for number, column in enumerate(grid) if column]
        if self.phase == SWAPPING:
            return [DECLINE, *(SWAP + 100 * one + other for one, other in combinations(filled, 2))]
        if self.phase == ATTACKING:
            nearest = min(abs(number - self.column) for number in filled)
            return [DECLINE, *(ATTACK + number for number in filled if abs(number - self.column) == nearest)]
        return [DECLINE] + [
            BLOCK + number
            for number in filled
            for unit in grid[number][number == self.target :][: abs(number - self.target) < 2]
            if unit.ready_at <= self.turns[self.to_act] or self.game.traits[unit.card].blocks_when_ex
        ]

    def play(self, action: int) -> None:
        seat, grid = self.to_act, self.grids[self.to_act]
        if self.phase == SWAPPING:
            if action != DECLINE:
                one, other = divmod(action - SWAP, 100)
                cards = [self._name(grid[one][0]), self._name(grid[other][0])]
                self.tell("swap", seat=seat, cards=cards, columns=[one, other])
                grid[one][0], grid[other][0] = grid[other][0], grid[one][0]
            self._start_turn(self.first)
        elif self.phase == BLOCKING and action == DECLINE:
            self._strike(self.target, 0)
        elif self.phase == BLOCKING:
            column, row = action - BLOCK, int(action - BLOCK == self.target)
            self.tell("block", seat=seat, card=self._exhaust(grid[column][row]), column=column)
            self._strike(column, row)
        elif action == DECLINE:
            self._next_attacker()
        else:
            card, at = self._exhaust(grid[self.column][self.row]), action - ATTACK
            self.attacks, self.target, self.phase, self.to_act = self.attacks + 1, at, BLOCKING, 1 - seat
            target = self._name(self.grids[1 - seat][at][0])
            self.tell("attack", seat=seat, card=card, column=self.column, target=target, at=at)

    def _start_turn(self, seat: int) -> None:
        while True:
            self.turn, self.attacks = seat, 0
            self.turns[seat] += 1
            self.tell("turn", seat=seat, turn=self.rounds + 1)
            self._regain(seat)
            if self._find_attacker(0) or self._turn_ends_game():
                return
            seat = 1 - seat

    def _regain(self, seat: int) -> None:
        for unit in self._units(seat):
            if unit.health < unit.rolled and (regains := self.game.traits[unit.card].regains):
                unit.health = min(unit.rolled, unit.health + sum(max(0, self._roll(d)) for d in regains))
                self.tell("regain", seat=seat, card=self._name(unit), health=unit.health)

    def _find_attacker(self, start: int) -> bool:
        if not self.rounds and self.attacks >= self.game.options.opening_attacks:
            return False
        for column, units in enumerate(self.grids[self.turn][start:], start):
            for row, unit in enumerate(units):
                if unit.ready_at <= self.turns[self.turn] and self.game.cards[unit.card].attack:
                    self.column, self.row, self.phase, self.to_act = column, row, ATTACKING, self.turn
                    return True
        return False

    def _next_attacker(self) -> None:
        if not self._find_attacker(self.column + 1) and not self._turn_ends_game():
            self._start_turn(1 - self.turn)

    def _exhaust(self, unit: Unit) -> str:
        unit.ready_at = self.turns[self.to_act] + self.game.traits[unit.card].ex_turns
        return self._name(unit)

    def _strike(self, column: int, row: int) -> None:
        traits, own, seat = self.game.traits, self.grids[self.turn], 1 - self.turn
        unit = self.grids[seat][column][row]
        force = self._roll(self.game.cards[own[self.column][self.row].card].attack)
        for number, units in enumerate(own):
            if abs(number - self.column) == 1 and self.row < len(units):
                force += traits[units[self.row].card].boost
        damage = max(0, force - traits[unit.card].armour)
        unit.health = max(0, unit.health - damage)
        self.tell("damage", seat=seat, card=self._name(unit), damage=damage, health=unit.health)
        if not unit.health:
            del self.grids[seat][column][row]
            self.quiet = -1
        if any(self.grids[seat]):
            self._next_attacker()
        else:
            self.rounds += 1
            self._finish("cleared")

    def _turn_ends_game(self) -> bool:
        self.rounds, self.quiet = self.rounds + 1, self.quiet + 1
        armed = any(self.game.cards[unit.card].attack for unit in self._units(0, 1))
        if armed and self.quiet < self.game.options.stall_turns:
            return False
        self._finish("health")
        return True

    def _finish(self, how: str) -> None:
        one, other = (sum(unit.health for unit in self._units(seat)) for seat in (0, 1))
        winner = roll_off((0, 1), 20, self.rng) if one == other else int(other > one)
        self.winners, self.to_act = (winner,), OVER
        self.tell("result", seat=winner, how=how, health=[one, other])
