"""Plant in words, for `play` and `replay`."""

from collections.abc import Mapping
from typing import Any

from cardforge.engine.record import Event
from cardforge.games.plant.watcher import ASCEND, DESCEND, DISCARDS
from cardforge.games.story import StoryWords, pile_of, value_of
from cardforge.model.wording import count
from cardforge.rules.play.view import View

_QUESTIONS = {
    f"your {ASCEND}": (
        "Start your Ascend pile with an Exemplar. It will climb, so low is good.",
        "",
        "Open with",
    ),
    f"your {DESCEND}": (
        "Start your Descend pile with an Exemplar of another kind. High is good.",
        "",
        "Open with",
    ),
    "As often": ("Your turn. You may play an Enhance before you place.", "Play no Enhance", "Play"),
    "may play": ("You may respond.", "No response", "Play"),
    "grow one": ("Place a card on each of your piles that you can. Which is first?", "", ""),
    "that fits": ("Place a card on your {}.", "", "Place"),
    "third card": ("You may place a third card on an opponent’s pile.", "No third card", "Place"),
    "iscard a card": ("You are blocked, so discard a card.", "", "Discard"),
}


class PlantWords(StoryWords):
    questions = _QUESTIONS

    def _card(self, name: str, growth: int | None = None) -> str:
        printed = self.cards[name].growth
        return name + ("" if printed is None else f" ({printed if growth is None else growth})")

    def _at(self, view: View, pile: str, seat: int, position: int) -> str:
        name = pile_of(view, pile, seat).cards[position - 1].name
        return self._card(name, view.own.growth.get((pile, seat, position))) if name else "a hidden card"

    def _top(self, view: View, pile: str, seat: int) -> str:
        size = len(pile_of(view, pile, seat).cards)
        return f"{self._at(view, pile, seat, size)}, {count(size, 'card')}" if size else "empty"

    def _pile(self, view: View, part: Mapping[str, Any]) -> str:
        return f"your {part['pile']}" if part["seat"] == view.seat else self.thing(part)

    def view(self, view: View) -> list[str]:
        lines = [f"Round {view.own.round}, playing to {self.game.setting.options['Target']}."]
        for seat, name in enumerate(self.names):
            plant = ", the plant" * (value_of(view, "plant") == seat)
            hand, discards = (len(pile_of(view, pile, seat).cards) for pile in ("hand", DISCARDS))
            points = count(value_of(view, "score", seat) or 0, "point")
            lines += [
                f"  {name}{plant}: {points}, {hand} in hand, {discards} discarded",
                f"    Ascend: {self._top(view, ASCEND, seat)}",
                f"    Descend: {self._top(view, DESCEND, seat)}",
            ]
        held = enumerate(pile_of(view, "hand", view.seat).cards, 1)
        ordered = sorted(held, key=lambda each: self._order(each[1].name))
        lines.append(f"Your hand: {', '.join(self._at(view, 'hand', view.seat, at) for at, _ in ordered)}")
        question = self.question(view)
        return [*lines, question[0].format(view.own.growing) if question else view.asked]

    def brief(self, view: View) -> list[str] | None:
        if not view.own.growing:
            return None
        tops = (f"Your {pile}: {self._top(view, pile, view.seat)}" for pile in (ASCEND, DESCEND))
        return [*tops, self.view(view)[-1]]

    def _order(self, name: str | None) -> tuple[bool, int, str]:
        growth = self.cards[name].growth if name else None
        return growth is None, growth or 0, name or ""

    def rank(self, view: View, option: Event) -> Any:
        piles = [(part["seat"] or 0, part["pile"]) for part in option["of"] if "pile" in part]
        return piles[::-1], [self._order(part["card"]) for part in option["of"] if "card" in part]

    def action(self, view: View, action: int) -> str:
        option = view.options[action]
        parts = [part for part in option["of"] if "pile" in part]
        if not (question := self.question(view)) or not (parts or option["declined"]):
            piles = (part for part in parts if "card" not in part and part["pile"] in (ASCEND, DESCEND))
            tops = "; ".join(self._top(view, part["pile"], part["seat"]) for part in piles)
            return super().action(view, action) + f" ({tops})" * bool(tops)
        if option["declined"]:
            return question[1]
        if "card" not in parts[0]:
            return f"Place on {self._pile(view, parts[0])} ({self._top(view, parts[0]['pile'], view.seat)})"
        card = self._at(view, "hand", view.seat, parts[0]["position"])
        if question[2] == "Play":
            return f"Play {card}: {self.printed[parts[0]['card']][1]}"
        onto = (
            self._pile(view, parts[1]) if parts[1:] else f"your {view.own.growing}" * (question[2] == "Place")
        )
        return f"{question[2]} {card}" + f" on {onto}" * bool(onto)

    def own_event(self, event: Event, secrets: bool) -> str | None:
        if event["event"] in ("move", "choice", "shuffle"):
            return None
        who = self.names[event["seat"] if "seat" in event else event.get("dealer", 0)]
        card = self._card(event["card"]) if "card" in event else ""
        whose = (
            "their" if event.get("owner") == event.get("seat") else f"{self.names[event.get('owner', 0)]}’s"
        )
        pile = f"{whose} {event.get('pile', '').title()} pile"
        match event["event"]:
            case "deal":
                hands = zip(self.names, event["hands"], strict=True)
                return f"{who} deals." + "".join(f"\n  {n}: {', '.join(h)}" for n, h in hands if secrets)
            case "open":
                ascend, descend = map(self._card, cards := (event["ascend"], event["descend"]))
                growth = sum(self.cards[each].growth or 0 for each in cards)
                return f"{who} opens: {ascend} to Ascend and {descend} to Descend, for a sum of {growth}."
            case "enhance":
                return f"{who} plays {card}: “{event['ability']}”"
            case "score":
                scores = zip(self.names, event["points"], event["totals"], strict=True)
                return "The round is scored: " + "; ".join(f"{n} {p:+d}, now {t}" for n, p, t in scores) + "."
        return {
            "plant": f"{who} is the plant.",
            "place": f"{who} places {card} on {pile}.",
            "discard": f"{who} discards {card}.",
            "swap": f"{who}’s piles change places.",
            "cancel": f"{who}’s {card} is cancelled.",
            "return": f"{who} takes {card} back into hand from {pile}.",
            "remove": f"{who} must discard {card} from {pile}.",
        }.get(event["event"])
