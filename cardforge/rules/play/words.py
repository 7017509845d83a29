"""A rules game's table, choices and story, in the file's own words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import pairwise
from typing import Any

from cardforge.engine.grids import Cell, Grid, GridWords, grid_lines
from cardforge.engine.record import Event
from cardforge.model.wording import capital, count, listing, shared_lines
from cardforge.rules.designs import Design
from cardforge.rules.play.view import CardView, InGrid, PileView, View, declared_fields

#: Of a long pile that is not the viewer's own, only so many from the top are named.
_NAMED = 14
#: A choice of more cards than this gives only their names.
_DESCRIBED = 2
_DOES = {
    "leaves": "leaves the game", "loses": "loses", "wins": "wins", "skip": "misses a turn",
    "extra-turn": "gets another turn",
}  # fmt: skip


def _sentence(text: str) -> str:
    return capital(text) + "." * (not text.endswith((".", '."')))


def _grouped(names: Iterable[str]) -> str:
    return ", ".join(name + f" ×{copies}" * (copies > 1) for name, copies in Counter(names).items())


def _cell_of(view: View, card: Mapping[str, Any]) -> InGrid | None:
    grids = (pile for pile in view.piles if pile.width and pile[:2] == (card["pile"], card["seat"]))
    return next((grid.cards[card["position"] - 1].in_grid for grid in grids), None)


def _is_in_name(design: Design, field: str) -> bool:
    value = re.escape(str(design.fields.get(field)))
    return bool(re.search(rf"(?i)(?<!\w){value}(?!\w)", design.name))


class RulesWords(GridWords):
    @cached_property
    def printed(self) -> dict[str, tuple[str, str]]:
        """By name, a card's values that its name does not give away, and its abilities in this game."""
        module = self.game.machine.module
        fields, told = declared_fields(module), dict[str, tuple[str, str]]()
        # As a suit is. Where only a few names hold their value, that is chance.
        named = {
            field
            for field in fields
            if 2 * sum(_is_in_name(design, field) for design in module.designs) > len(module.designs)
        }
        for design in module.designs:
            values = ", ".join(
                f"{field} {design.fields[field]}"
                for field in fields
                if field in design.fields and not (field in named and _is_in_name(design, field))
            )
            abilities = " ".join(each.text for each in design.abilities if each in module.program.printed)
            # Two decks may have unlike cards of one name, and a choice does not say whose it is.
            if told.setdefault(design.name, (values, abilities)) != (values, abilities):
                told[design.name] = "", ""
        return told

    def pile(self, name: str, seat: int | None) -> str:
        if name == "aside":
            return "outside the game"
        row, _, number = name.rpartition(" ")
        if row.endswith("s") and number.isdigit():
            return f"number {number} of the {row}"
        return f"the {name}" if seat is None else f"{self.names[seat]}’s {name}"

    def thing(self, value: Mapping[str, Any]) -> str:
        """A card, a pile, a player or any other value, as events and views give them."""
        key, held = next(iter(value.items()))
        if key == "pile":
            return self.pile(held, value["seat"])
        if held is None:
            return "a hidden card" if key == "card" else "nobody"
        if key in ("player", "team"):
            return f"{self.names[held]}{'’s team' * (key == 'team')}"
        return f'"{held}"' if key == "ability" else ("yes" if held else "no") if key == "flag" else str(held)

    def view(self, view: View) -> list[str]:
        lines = self.holdings(view, None)
        for seat in (*range(view.seat + 1, len(self.names)), *range(view.seat + 1)):
            held = [f"  {line}" for line in self.holdings(view, seat)]
            if held or not any(pile.width and pile.seat == seat for pile in view.piles):
                lines += [f"{'You' if seat == view.seat else self.names[seat]}:", *held]
        for name in dict.fromkeys(pile.name for pile in view.piles if pile.width and pile.cards):
            lines += self.grids([pile for pile in view.piles if pile.name == name], view.seat)
        offered = (part.get("card") for option in view.options.values() for part in option["of"])
        lines += shared_lines((name, self.printed[name][1]) for name in offered if name)
        return [*lines, *[view.asked] * bool(view.asked)]

    def in_sight(self, view: View) -> set[str] | None:
        if not any(pile.width for pile in view.piles):
            return None
        return {card.name for pile in view.piles for card in pile.cards if card.name}

    def opening(self, events: Sequence[Event], view: View) -> Sequence[Event]:
        """The grids will show the cards that were laid in them, and the numbers that those were given."""
        grids = {pile.name for pile in view.piles if pile.width}
        kept: list[Event] = []
        laid: dict[tuple[str, int | None], Event] = {}
        last = None
        for at, (event, following) in enumerate(pairwise([*events, {"event": ""}])):
            if event["event"] in ("turn", "round"):
                return [*kept, *events[at:]]
            if event["event"] == "move" and event["to"] in grids and event["from"] not in grids:
                last, (pile, seat) = event["card"], (event["to"], event["to_seat"])
                if (pile, seat) not in laid:
                    kept.append({"event": "laid", "pile": pile, "seat": seat, "cards": 0})
                laid.setdefault((pile, seat), kept[-1])["cards"] += 1
                continue
            change = following if event["event"] == "roll" else event
            if not (last and change["event"] == "set" and change["of"] == {"card": last}):
                kept.append(event)
        return kept

    def grids(self, piles: list[PileView], seat: int) -> list[str]:
        """The grids of one name. Those of two players face each other."""
        placed = [card.in_grid for pile in piles for card in pile.cards if card.in_grid]
        changed = {title for card in placed for title, _, at_start in card.numbers if not at_start}
        numbers = "/".join(title for title, *_ in placed[0].numbers if title in changed)
        fields = ", ".join(dict.fromkeys(field for card in placed for field, _ in card.fields))
        under = "; then ".join(filter(None, (numbers, fields)))
        lines = [f"Under each name: {under}."] * bool(under)
        if any(card.has_ability for card in placed):
            lines.append("* has an ability: type its name, or abilities.")
        grids = [self.grid(pile, changed) for pile in sorted(piles, key=lambda pile: pile.seat == seat)]
        if len(grids) == len(self.names) == 2:
            return lines + grid_lines(grids[1], grids[0])
        return lines + [line for grid in grids for line in grid_lines(grid)]

    def grid(self, pile: PileView, shown: Set[str]) -> Grid:
        columns: list[list[Cell]] = [[] for _ in range(pile.width)]
        for name, notes, placed in pile.cards:
            assert placed
            numbers = "/".join(str(value) for title, value, _ in placed.numbers if title in shown)
            facts = (numbers, " ".join(value for _, value in placed.fields), *notes)
            columns[placed.column].append(
                Cell(name or "(hidden)", tuple(filter(None, facts)), placed.has_ability)
            )
        title = self.pile(pile.name, pile.seat)
        return Grid(f"{capital(title)}: {count(len(pile.cards), 'card')}", columns)

    def holdings(self, view: View, seat: int | None) -> list[str]:
        values = [
            f"{self.thing(whose) + ' ' if whose and 'player' not in whose else ''}{name}: {self.thing(value)}"
            for name, whose, value in view.values
            if whose.get("player") == seat
        ]
        piles = [
            self.pile_line(pile, seat == view.seat)
            for pile in view.piles
            if pile.seat == seat and pile.cards and not pile.width
        ]
        return [capital(line) for line in (*["; ".join(values)] * bool(values), *piles)]

    def pile_line(self, pile: PileView, own: bool) -> str:
        def told(card: CardView) -> str:
            return (card.name or "a hidden card") + f" ({', '.join(card.notes)})" * bool(card.notes)

        shown = [told(card) for card in reversed(pile.cards) if card.name or card.notes]
        hidden, more = len(pile.cards) - len(shown), 0 if own else max(0, len(shown) - _NAMED)
        parts = [
            _grouped(shown[: len(shown) - more]),
            f"and {more} more" * bool(more),
            f"{hidden} hidden" * bool(hidden),
        ]
        known = (
            f", among them {_grouped(pile.remembered)}" if pile.remembered and pile.seat is not None else ""
        )
        return f"{pile.name}: {', '.join(filter(None, parts))}{known}"

    def action(self, view: View, action: int) -> str:
        option = view.options[action]
        told = self.option(view, option, exactly=False)
        alike = [one for one in view.options.values() if self.option(view, one, exactly=False) == told]
        told = self.option(view, option, exactly=True) if alike[1:] else told
        return capital(told)

    def option(self, view: View, option: Event, exactly: bool) -> str:
        if not (option["of"] or option["words"]):
            return "decline" if option["declined"] else "do it"
        parts, described = [], sum("card" in part for part in option["of"]) <= _DESCRIBED
        owners = [part["seat"] for part in option["of"] if "pile" in part]
        for part in option["of"]:
            if "player" in part and part["player"] in owners:
                continue
            if "card" in part and (cell := _cell_of(view, part)):
                grid = self.pile(part["pile"], part["seat"])
                parts.append(f"{self.thing(part)} in column {cell.column + 1}, row {cell.row + 1} of {grid}")
                continue
            placed = "card" in part and (exactly or part["card"] is None)
            where = f" in {self.pile(part['pile'], part['seat'])}" if placed else ""
            values = self.printed[part["card"]][0] if described and part.get("card") else ""
            parts.append(
                self.thing(part)
                + f" ({values})" * bool(values)
                + where
                + (f", number {part['position']} from the bottom" if placed and exactly else "")
            )
        return ": ".join(filter(None, (option["words"], ", then ".join(parts))))

    def event_for(self, event: Event, seat: int) -> str | None:
        return self.event(
            event, seat in event.get("seen", ()) or (event["event"], event.get("to_seat")) == ("hint", seat)
        )

    def event(self, event: Event, secrets: bool) -> str | None:
        open_ = secrets or len(event.get("seen", self.names)) == len(self.names)
        who = self.names[event["seat"]] if event.get("seat") is not None else "The table"
        card = event.get("card") if open_ else "a card"
        match event["event"]:
            case "round":
                return f"\nRound {event['number']}"
            case "turn":
                return f"{who}’s turn."
            case "move" if event["how"] == "move" or (event["how"] == "deal" and open_ and event["seen"]):
                source, target = (self.pile(event[end], event[f"{end}_seat"]) for end in ("from", "to"))
                told = f"{card} goes from {source} to {target}"
            case "gather" | "shuffle" if event.get("line") == 0:
                # No line of the rules says this: it is how cardforge brings the cards to the table.
                return None
            case "laid":
                cards = count(event["cards"], "card is", "cards are")
                told = f"{cards} laid out in {self.pile(event['pile'], event['seat'])}"
            case "gather":
                told = f"cards are gathered into {self.pile(event['pile'], event['seat'])}"
            case "deal":
                told = f"{count(event['cards'], 'card is', 'cards are')} dealt"
            case "shuffle":
                told = f"shuffle {self.pile(event['pile'], event['seat'])}"
            case "show":
                to = (
                    "everyone"
                    if len(event["seen"]) == len(self.names)
                    else listing(self.names[seat] for seat in event["seen"])
                )
                told = f"{card} in {self.pile(event['pile'], event['seat'])} is shown to {to}"
            case "hint":
                who = self.names[event["to_seat"]]
                told = f"{who} is told a card’s {event['field']}" + f": {event['value']}" * secrets
            case "set":
                told = self.change(event, open_)
            case "choice" if secrets and (event["declined"] or not (event["of"] or event["words"])):
                told = f"{who} {'declines' if event['declined'] else 'accepts'}"
            case "say":
                told = f"{who}: {event['words']}"
            case "name":
                told = f"{who} names {self.thing(event['to'])}"
            case "roll":
                told = f"{event['dice']} rolls {event['total']}"
            case "ability" if event["card"]:
                told = (
                    f'{card}: "{event["ability"]}"' if open_ else f"{who} uses the ability of a hidden card"
                )
            case "announce":
                told = f'{who} announces {card}: "{event["ability"]}"'
            case "cancel":
                told = f"{who}’s {card} is cancelled"
            case "out" | "skip" | "extra-turn" as kind:
                told = f"{who} {_DOES[event['how'] if kind == 'out' else kind]}"
            case "reverse":
                told = "the order of play reverses"
            case _:
                return None
        return f"  {_sentence(told)}"

    def change(self, event: Event, open_: bool) -> str:
        whose, value = (
            ("a card" if "card" in each and not open_ else self.thing(each)) if each else ""
            for each in (event["of"], event["to"])
        )
        if "flag" in event["to"]:
            subject, _, state = event["name"].rpartition(" is ")
            return f"{whose or subject} is {'now' if event['to']['flag'] else 'no longer'} {state}"
        name = f"{whose}’s {event['name']}" if whose else f"the {event['name']}"
        if "was" in event:
            return f"{name}: {event['was']} → {value}"
        return f"{name} is now {'none' if not value or (event['to'] == {'card': None} and open_) else value}"
