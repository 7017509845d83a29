"""Ubiquity in words, for `play` and `replay`."""

from collections.abc import Iterable
from typing import Any

from cardforge.engine.record import Event
from cardforge.games.story import StoryWords, first_part, pile_of, value_of
from cardforge.games.ubiquity.hands import LADDER
from cardforge.model.wording import listing
from cardforge.rules.play.view import View

_QUESTIONS = {
    "as the dealer": ("You rolled highest, so choose the dealer. The dealer bets last.", "", ""),
    "discards up to": ("You may discard up to three cards, one at a time.", "Keep what you hold", "Discard"),
    "One opponent may": ("A Totem has been played. You may answer it.", "Let it stand", "Answer with"),
    "may play": ("You may play a Totem before you draw.", "Play no Totem", "Play"),
    "may use": ("You may use the ability of a card in your hand.", "Use none", "Use"),
    "discard it": ("Keep the card that you drew, or discard it.", "Keep it", "Discard"),
    "may discard a card": ("You may discard one card and draw another.", "Pass", "Discard"),
    "hand limit": ("Discard down to your hand limit.", "", "Discard"),
    "Choose one": ("It is your turn to bet.", "", ""),
    "your debt": ("How much?", "", ""),
}


class UbiquityWords(StoryWords):
    questions = _QUESTIONS

    def _card(self, name: str) -> str:
        card = self.cards[name]
        return f"{name} ({ {'veve': 'wild', 'enhance': 'Totem'}.get(card.type or '', card.ubiquity) })"

    def _order(self, name: str) -> tuple[bool, bool, int, str]:
        card = self.cards[name]
        return card.type == "enhance", card.type == "veve", card.ubiquity or 0, name

    def sorted(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=self._order)

    def _cards(self, names: Iterable[str]) -> str:
        return ", ".join(map(self._card, self.sorted(names)))

    def view(self, view: View) -> list[str]:
        # The cards of the last hand stay where they are until the dealer is chosen.
        dealt, seats = "as the dealer" not in view.asked, range(len(self.names))
        pot = sum(value_of(view, "outlay", seat) for seat in seats) + value_of(view, "pot")
        lines = [f"Hand {view.own.hand}. The pot holds {pot} Material."]
        for seat, name in enumerate(self.names):
            dealer = ", the dealer" * (dealt and value_of(view, "dealer") == seat)
            standing = f", bet {bet}" if (bet := dealt * value_of(view, "bet", seat)) else ""
            if seat not in view.own.playing:
                standing = ", out of the game"
            elif dealt and not value_of(view, "live", seat):
                standing = ", Dissipated"
            lines.append(f"  {name}{dealer}: {value_of(view, 'purse', seat)} Material{standing}")
        draft, hand = (
            [card.name for card in pile_of(view, *pile).cards if card.name]
            for pile in (("Draft",), ("hand", view.seat))
        )
        if dealt and hand:
            best = LADDER[view.own.showing - 1]
            lines += [
                f"The Draft: {', '.join(map(self._card, draft)) or 'nothing yet'}",
                f"Your hand: {self._cards(hand)}",
                f"That makes {best.name}, worth {best.value}.",
                *self.abilities_of(self.sorted(hand)),
            ]
        return [*lines, question[0] if (question := self.question(view)) else view.asked]

    def rank(self, view: View, option: Event) -> Any:
        return option["words"] != "Dissipate", [
            self._order(part["card"]) for part in option["of"] if part.get("card")
        ]

    def action(self, view: View, action: int) -> str:
        option, question = view.options[action], self.question(view)
        if not question:
            return super().action(view, action)
        if option["declined"]:
            return question[1]
        part, bet = first_part(option), value_of(view, "bet", view.seat)
        owed = max(value_of(view, "bet", seat) for seat in view.own.playing) - bet
        if "player" in part:
            return f"{self.names[part['player']]} deals"
        if "number" in part:
            return (
                f"Raise to {bet + part['number']}, paying {part['number']}"
                if owed
                else f"Bet {part['number']}"
            )
        if question[2]:
            drawn = pile_of(view, "hand", view.seat).cards[-1].name
            return f"{question[2]} {self._card(part.get('card') or drawn or '')}"
        return {
            "Dissipate": "Dissipate (give up this pot)",
            "Breeze": "Breeze (stay in without betting)",
            "Meet": f"Meet the bet, paying {owed}",
            "All in": f"Stay in with all you have, paying {value_of(view, 'purse', view.seat)}",
        }.get(option["words"], "Raise" if owed else "Bet")

    def own_event(self, event: Event, secrets: bool) -> str | None:
        if event["event"] in ("move", "choice", "shuffle"):
            return None
        who = self.names[event.get("seat", 0)]
        card = self._cards([event["card"]]) if "card" in event else ""
        held = [(seat, hand) for seat, hand in enumerate(event.get("hands", ())) if hand is not None]
        match event["event"]:
            case "deal":
                hands = "".join(f"\n  {self.names[s]}: {self._cards(hand)}" for s, hand in held if secrets)
                return f"{self.names[event['dealer']]} deals. The antes come to {sum(event['antes'])}.{hands}"
            case "showdown":
                shown = (
                    f"\n  {self.names[s]}: {event['best'][s]}, holding {self._cards(h)}" for s, h in held
                )
                return f"Showdown. The Draft is {self._cards(event['draft'])}." + "".join(shown)
            case "settle":
                takers = listing(f"{n} takes {w}" for n, w in zip(self.names, event["won"], strict=True) if w)
                stacks = ", ".join(f"{n} {s}" for n, s in zip(self.names, event["stacks"], strict=True))
                return f"{takers or 'The pot is empty'}. Material now: {stacks}."
        return {
            "dealer": f"{who} rolls highest and chooses the dealer.",
            "discard": f"{who} discards {card if secrets else 'a card'}.",
            "draw": f"{who} draws {card if secrets else 'a card'}.",
            "reshuffle": "The discards are shuffled into a new deck.",
            "draft": f"{card} joins the Draft.",
            "breeze": f"{who} Breezes.",
            "bet": f"{who} bets {event.get('bet')}.",
            "raise": f"{who} raises to {event.get('bet')}.",
            "meet": f"{who} meets the bet, paying {event.get('paid')}.",
            "dissipate": f"{who} Dissipates.",
        }.get(event["event"])
