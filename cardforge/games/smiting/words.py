"""Smiting in words, for `play` and `replay`."""

from cardforge.engine.abilities import abilities
from cardforge.engine.grids import Cell, Grid, grid_lines
from cardforge.engine.record import Event
from cardforge.engine.spec import Words
from cardforge.games.smiting import moves
from cardforge.games.smiting.abilities import SENTENCES
from cardforge.games.smiting.game import Smiting
from cardforge.games.smiting.moves import ATTACK, BLOCK, DECLINE, SWAP, Unit, View, blocker_row, targets
from cardforge.model.wording import count

_LEGEND = (
    "Under each name: Health left/rolled, and Attack. EX 1 lasts until its owner’s",
    "next turn, EX 2 one more. * has an ability: type its name, or abilities.",
)
_DECLINES = {moves.SWAPPING: "Do not swap", moves.ATTACKING: "Do not attack", moves.BLOCKING: "Do not block"}


class SmitingWords(Words):
    game: Smiting

    def _unit(self, view: View, seat: int, unit: Unit) -> str:
        attack = self.game.cards[unit.card].attack
        marks = [f"{unit.health}/{unit.rolled}", *([str(attack)] if attack else [])]
        marks += ["EX"] * (unit.ready_at > view.turns[seat])
        return f"{self.game.names[unit.card]} ({', '.join(marks)})"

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
            facts = [f"{unit.health}/{unit.rolled} {card.attack or ''}", f"EX {rest}" * (rest > 0)]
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
        involved = dict.fromkeys(
            f"{self.game.names[unit.card]}: {' '.join(told)}"
            for seat, column, row in self._roles(view)
            if (told := self._abilities(unit := view.grids[seat][column][row]))
        )
        grids = grid_lines(self._grid(view, view.seat), self._grid(view, 1 - view.seat))
        return [*_LEGEND, *grids, *involved, self._question(view)]

    def _question(self, view: View) -> str:
        if view.phase == moves.SWAPPING:
            return "Your front row has more Health, so you may swap two of its cards."
        seat = view.seat if view.phase == moves.ATTACKING else 1 - view.seat
        attacker = self._unit(view, seat, view.grids[seat][view.column][view.row])
        if view.phase == moves.ATTACKING:
            return f"In column {view.column + 1}, your {attacker} may attack."
        target = self._unit(view, view.seat, view.grids[view.seat][view.target][0])
        return f"{attacker} attacks your {target} in column {view.target + 1}."

    def action(self, view: View, action: int) -> str:
        own = view.grids[view.seat]
        if action == DECLINE:
            return _DECLINES[view.phase]
        if action >= SWAP:
            one, other = (f"{self.game.names[own[c][0].card]} ({c + 1})" for c in divmod(action - SWAP, 100))
            return f"Swap {one} and {other}"
        if action >= BLOCK:
            blocker = own[action - BLOCK][blocker_row(action - BLOCK, view.target)]
            return f"Block with {self._unit(view, view.seat, blocker)} in column {action - BLOCK + 1}"
        target = view.grids[1 - view.seat][action - ATTACK][0]
        return f"Attack {self._unit(view, 1 - view.seat, target)} in column {action - ATTACK + 1}"

    def event(self, event: Event, secrets: bool) -> str | None:
        who, card = self.names[event.get("seat", 0)], event.get("card")
        match event["event"]:
            case "first":
                fronts = " and ".join(f"{n}’s {h}" for n, h in zip(self.names, event["fronts"], strict=True))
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
