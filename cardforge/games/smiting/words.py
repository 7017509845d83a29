"""Smiting in words, for `play` and `replay`."""

from collections.abc import Iterable, Iterator
from typing import Any

from cardforge.engine.grids import Cell, Grid, grid_lines
from cardforge.engine.record import Event
from cardforge.games.smiting.watcher import Unit
from cardforge.games.story import StoryWords
from cardforge.model.wording import count, listing, shared_lines
from cardforge.rules.play.view import View

_LEGEND = (
    "Under each name: Health left/rolled, Attack, and any + that abilities give it.",
    "Armour 1 takes 1 less damage. EX 1 lasts until its owner’s next turn, and EX 2",
    "one more. * has an ability: type its name, or abilities.",
)
#: By words of the rule that asks, what declining is.
_DECLINES = {
    "may swap": "Do not swap", "may attack": "Do not attack", "may block": "Do not block",
    "As often": "Go on to the attacks",
}  # fmt: skip


class SmitingWords(StoryWords):
    def _name(self, card: int) -> str:
        return str(self.game.copies[card].name)

    def _abilities(self, card: int) -> str:
        setting = self.game.setting
        design = setting.designs[setting.cards[card - 1][0] - 1]
        texts = zip(self.game.copies[card].abilities, design.abilities, strict=True)
        return " ".join(text for text, printed in texts if printed in setting.program.printed)

    def _attack(self, unit: Unit) -> str:
        attack = self.game.copies[unit.number].attack
        return f"{attack} {unit.bonus:+}" if attack and unit.bonus else str(attack or "")

    def _unit(self, view: View, card: int) -> str:
        if (unit := view.own.units.get(card)) is None:
            return self._name(card)
        less = unit.armour + unit.resistance
        marks = (
            f"{unit.health}/{unit.rolled}",
            self._attack(unit),
            f"takes {abs(less)} {'less' if less > 0 else 'more'}" * bool(less),
            "EX" * bool(unit.rest),
            *(f"with {self._name(each)}" for each in view.own.attached.get(card, ())),
        )
        return f"{self._name(card)} ({', '.join(filter(None, marks))})"

    def _cell(self, view: View, unit: Unit) -> Cell:
        attack, health, armour = (
            self._attack(unit),
            f"{unit.health}/{unit.rolled}",
            unit.armour + unit.resistance,
        )
        # A bonus that wrapped alone would seem to belong to no dice.
        facts = [health, attack] if " " in attack else [f"{health} {attack}"]
        facts += [f"Armour {armour}" * bool(armour), f"EX {unit.rest}" * bool(unit.rest)]
        facts += [f"+{self._name(card)}" for card in view.own.attached.get(unit.number, ())]
        for role, cards in zip(
            (">ATTACKER<", ">TARGET<"), zip(*view.own.blows.values(), strict=True), strict=False
        ):
            facts += [role] * (unit.number in cards)
        return Cell(self._name(unit.number), tuple(filter(None, facts)), bool(self._abilities(unit.number)))

    def _grid(self, view: View, seat: int) -> Grid:
        units = [unit for unit in view.own.units.values() if unit.seat == seat]
        columns: list[list[Cell]] = [[] for _ in range(self.game.setting.options["Columns"])]
        for unit in units:
            columns[unit.column].append(self._cell(view, unit))
        title = f"{'You' if seat == view.seat else self.names[seat]}: {count(len(units), 'card')}"
        return Grid(f"{title}, {sum(unit.health for unit in units)} Health", columns)

    def view(self, view: View) -> list[str]:
        grids = grid_lines(self._grid(view, view.seat), self._grid(view, 1 - view.seat))
        return [*_LEGEND, *grids, *self._bearing(view), self._question(view)]

    def brief(self, view: View) -> list[str]:
        totals = "; ".join(self._grid(view, seat).title for seat in (view.seat, 1 - view.seat))
        return [f"{totals}. Type table for the grids.", *self._bearing(view), self._question(view)]

    def _bearing(self, view: View) -> list[str]:
        """The abilities of the cards that may strike, help or be struck; and who may block."""
        cards, lines = list[int](), []
        for action, (attacker, target, blockers) in view.own.blows.items():
            cards += [attacker, *self._helpers(view, attacker), target, *(blockers if action is None else ())]
            told = listing((self._unit(view, card) for card in blockers), "or") or "No card"
            lines += [f"{told} may block for {self._name(target)}."] * (action is not None)
        if "As often" in view.asked:
            cards += (unit.number for option in view.options.values() for unit in self._chosen(view, option))
        cards += [each for card in cards for each in view.own.attached.get(card, ())]
        return [*shared_lines((self._name(card), self._abilities(card)) for card in cards), *lines]

    def _helpers(self, view: View, card: int) -> Iterable[int]:
        """The cards beside one that has a bonus."""
        units = view.own.units
        if card not in units or not (it := units[card]).bonus:
            return ()
        beside = ((it.seat, it.row, it.column + step) for step in (-1, 1))
        places = {(unit.seat, unit.row, unit.column): unit.number for unit in units.values()}
        return filter(None, map(places.get, beside))

    def _question(self, view: View) -> str:
        for action, (attacker, target, _) in view.own.blows.items():
            if attacker in view.own.units and target in view.own.units:
                one, other = (view.own.units[card].column + 1 for card in (attacker, target))
                if action is not None:
                    return f"In column {one}, your {self._unit(view, attacker)} may attack."
                return (
                    f"{self._unit(view, attacker)} attacks your {self._unit(view, target)} in column {other}."
                )
        if "may swap" in view.asked:
            return "Your front row has more Health, so you may swap two of its cards."
        return (
            "Before you attack, you may use a ready card’s EX ability."
            if "As often" in view.asked
            else view.asked
        )

    def _chosen(self, view: View, option: Event) -> Iterator[Unit]:
        for part in option["of"]:
            if "card" in part and part["pile"] == "grid":
                place = part["seat"], part["position"] - 1
                yield next(unit for unit in view.own.units.values() if (unit.seat, unit.place) == place)

    def rank(self, view: View, option: Event) -> Any:
        return sorted((unit.seat == view.seat, unit.column, unit.row) for unit in self._chosen(view, option))

    def action(self, view: View, action: int) -> str:
        option = view.options[action]
        units = sorted(self._chosen(view, option), key=lambda unit: unit.column)
        rule = "" if "ability" in option else next((words for words in _DECLINES if words in view.asked), "")
        if option["declined"] and rule:
            return _DECLINES[rule]
        if rule == "may swap":
            return "Swap " + " and ".join(f"{self._name(unit.number)} ({unit.column + 1})" for unit in units)
        if len(units) != 1 or any("ability" in part or "number" in part for part in option["of"]):
            return super().action(view, action)
        (unit,) = units
        told = f"{self._unit(view, unit.number)} in column {unit.column + 1}"
        if rule in ("may attack", "may block"):
            return f"{'Attack' if rule == 'may attack' else 'Block with'} {told}"
        whose = "Use" if rule else "Your" if unit.seat == view.seat else f"{self.names[unit.seat]}’s"
        return f"{whose} {told}, row {unit.row + 1}"

    def own_event(self, event: Event, secrets: bool) -> str | None:
        who, card = self.names[event.get("seat") or 0], event.get("card")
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
