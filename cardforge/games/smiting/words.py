"""Smiting in words, for `play` and `replay`."""

from collections.abc import Iterable, Iterator

from cardforge.engine.abilities import abilities
from cardforge.engine.grids import Cell, Grid, GridWords, grid_lines
from cardforge.engine.record import Event
from cardforge.games.smiting import moves
from cardforge.games.smiting.abilities import SENTENCES
from cardforge.games.smiting.game import Smiting
from cardforge.games.smiting.moves import (
    ATTACK,
    BLOCK,
    DECLINE,
    SWAP,
    Unit,
    View,
    beside,
    blocker_row,
    targets,
)
from cardforge.model.wording import count, listing, shared_lines

_LEGEND = (
    "Under each name: Health left/rolled, Attack, and any + from the cards beside it.",
    "Armour 1 takes 1 less damage. EX 1 lasts until its owner’s next turn, and EX 2",
    "one more. * has an ability: type its name, or abilities.",
)
_DECLINES = {moves.SWAPPING: "Do not swap", moves.ATTACKING: "Do not attack", moves.BLOCKING: "Do not block"}


class SmitingWords(GridWords):
    game: Smiting

    def _boosters(self, view: View, seat: int, column: int, row: int) -> list[Unit]:
        return [unit for unit in beside(view.grids[seat], column, row) if self.game.traits[unit.card].boost]

    def _attack(self, view: View, seat: int, column: int, row: int, explained: bool) -> str:
        attack = self.game.cards[view.grids[seat][column][row].card].attack
        boosters = self._boosters(view, seat, column, row)
        if not (attack and boosters):
            return str(attack or "")
        boost = sum(self.game.traits[unit.card].boost for unit in boosters)
        source = f" from {listing(self.game.names[unit.card] for unit in boosters)}"
        return f"{attack} {boost:+}{source * explained}"

    def _unit(self, view: View, seat: int, column: int, row: int = 0) -> str:
        unit = view.grids[seat][column][row]
        armour = self.game.traits[unit.card].armour
        marks = (
            f"{unit.health}/{unit.rolled}",
            self._attack(view, seat, column, row, explained=True),
            f"takes {armour} less" * bool(armour),
            "EX" * (unit.ready_at > view.turns[seat]),
        )
        return f"{self.game.names[unit.card]} ({', '.join(filter(None, marks))})"

    def _blockers(self, view: View, seat: int, target: int) -> Iterator[tuple[int, int]]:
        """By column and row."""
        grid = view.grids[seat]
        for column in range(max(0, target - 1), min(len(grid), target + 2)):
            row = blocker_row(column, target)
            for unit in grid[column][row : row + 1]:
                if unit.ready_at <= view.turns[seat] or self.game.traits[unit.card].blocks_when_ex:
                    yield column, row

    def _abilities(self, unit: Unit) -> list[str]:
        card = self.game.cards[unit.card]
        return [card.abilities[index] for index, _ in abilities(card, SENTENCES)]

    def _roles(self, view: View) -> dict[tuple[int, int, int], str]:
        """By seat, column and row."""
        if view.phase == moves.SWAPPING:
            return {}
        seat = view.seat if view.phase == moves.ATTACKING else 1 - view.seat
        aimed_at = targets(view.grids[1 - seat], view.column) if seat == view.seat else [view.target]
        return {(seat, view.column, view.row): "ATTACKER"} | {(1 - seat, at, 0): "TARGET" for at in aimed_at}

    def _grid(self, view: View, seat: int) -> Grid:
        roles = self._roles(view)

        def cell(unit: Unit, column: int, row: int) -> Cell:
            card, rest = self.game.cards[unit.card], unit.ready_at - view.turns[seat]
            attack = self._attack(view, seat, column, row, explained=False)
            armour = self.game.traits[unit.card].armour
            # A bonus that wrapped alone would seem to belong to no dice.
            health = f"{unit.health}/{unit.rolled}"
            facts = [health, attack] if " " in attack else [f"{health} {attack}"]
            facts += [f"Armour {armour}" * bool(armour), f"EX {rest}" * (rest > 0)]
            facts += [f">{role}<"] if (role := roles.get((seat, column, row))) else []
            return Cell(card.name, tuple(filter(None, facts)), bool(self._abilities(unit)))

        grid = view.grids[seat]
        units = [unit for column in grid for unit in column]
        title = f"{'You' if seat == view.seat else self.names[seat]}: {count(len(units), 'card')}"
        return Grid(
            f"{title}, {sum(unit.health for unit in units)} Health",
            [[cell(unit, at, row) for row, unit in enumerate(column)] for at, column in enumerate(grid)],
        )

    def view(self, view: View) -> list[str]:
        grids = grid_lines(self._grid(view, view.seat), self._grid(view, 1 - view.seat))
        return [*_LEGEND, *grids, *self._blow(view), self._question(view)]

    def brief(self, view: View) -> list[str]:
        totals = "; ".join(self._grid(view, seat).title for seat in (view.seat, 1 - view.seat))
        return [f"{totals}. Type table for the grids.", *self._blow(view), self._question(view)]

    def in_sight(self, view: View) -> set[str]:
        return {self.game.names[unit.card] for grid in view.grids for column in grid for unit in column}

    def _blow(self, view: View) -> list[str]:
        """The abilities of the cards that may strike or be struck; and, for the attacker, who may block."""
        places, lines = list(self._roles(view)), []
        for seat, target, _ in places[1:]:
            blockers = [(seat, *place) for place in self._blockers(view, seat, target)]
            if seat == view.seat:
                places += blockers
            else:
                told = listing((self._unit(view, *place) for place in blockers), "or") or "No card"
                lines.append(f"{told} may block for {self.game.names[view.grids[seat][target][0].card]}.")
        return [*self._ability_lines(view.grids[seat][column][row] for seat, column, row in places), *lines]

    def _ability_lines(self, units: Iterable[Unit]) -> list[str]:
        return shared_lines((self.game.names[unit.card], " ".join(self._abilities(unit))) for unit in units)

    def _question(self, view: View) -> str:
        if view.phase == moves.SWAPPING:
            return "Your front row has more Health, so you may swap two of its cards."
        seat = view.seat if view.phase == moves.ATTACKING else 1 - view.seat
        attacker = self._unit(view, seat, view.column, view.row)
        if view.phase == moves.ATTACKING:
            return f"In column {view.column + 1}, your {attacker} may attack."
        target = self._unit(view, view.seat, view.target)
        return f"{attacker} attacks your {target} in column {view.target + 1}."

    def action(self, view: View, action: int) -> str:
        own = view.grids[view.seat]
        if action == DECLINE:
            return _DECLINES[view.phase]
        if action >= SWAP:
            one, other = (f"{self.game.names[own[c][0].card]} ({c + 1})" for c in divmod(action - SWAP, 100))
            return f"Swap {one} and {other}"
        if action >= BLOCK:
            blocker = self._unit(view, view.seat, action - BLOCK, blocker_row(action - BLOCK, view.target))
            return f"Block with {blocker} in column {action - BLOCK + 1}"
        return f"Attack {self._unit(view, 1 - view.seat, action - ATTACK)} in column {action - ATTACK + 1}"

    def event(self, event: Event, secrets: bool) -> str | None:
        who, card = self.names[event.get("seat", 0)], event.get("card")
        match event["event"]:
            case "first":
                fronts = " and ".join(
                    f"{h} for {n}" for n, h in zip(self.names, event["fronts"], strict=True)
                )
                return f"The front rows’ Health is {fronts}. {who} goes first."
            case "swap":
                return f"{who} swaps {' and '.join(event['cards'])}."
            case "damage":
                left = f"has {event['health']} Health left" if event["health"] else "leaves the grid"
                return f"{card} takes {event['damage']} damage and {left}."
            case "result" if event["how"] == "cleared":
                return f"{who} has cleared the other grid."
            case "result":
                return f"The game has stalled, so Health decides: {' to '.join(map(str, event['health']))}."
        return {
            "turn": f"Turn {event.get('turn')}: {who}.",
            "regain": f"{who}’s {card} is back to {event.get('health')} Health.",
            "attack": f"{who}’s {card} attacks {event.get('target')}.",
            "block": f"{who} blocks with {card}.",
        }.get(event["event"])
