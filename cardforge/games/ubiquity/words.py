"""Ubiquity in words, for `play` and `replay`."""

from collections.abc import Iterable

from cardforge.engine.record import Event
from cardforge.engine.spec import Words
from cardforge.games.ubiquity import moves
from cardforge.games.ubiquity.game import Ubiquity
from cardforge.games.ubiquity.moves import DISCARD, DISSIPATE, NAME_DEALER, STAND, WAGER, View
from cardforge.model.wording import listing

_QUESTIONS = {
    moves.NAMING: "You rolled highest, so choose the dealer. The dealer bets last.",
    moves.DISCARDING: "You may discard up to three cards, one at a time.",
    moves.KEEPING: "Keep the card that you drew, or discard it.",
    moves.SWAPPING: "You may discard one card and draw another.",
    moves.BETTING: "It is your turn to bet.",
}
_STANDS = {moves.DISCARDING: "Keep what you hold", moves.KEEPING: "Keep it", moves.SWAPPING: "Pass"}


class UbiquityWords(Words):
    game: Ubiquity

    def _card(self, card: int) -> str:
        return f"{self.game.names[card]} ({self.game.scores[card] if card < self.game.wild else 'wild'})"

    def _cards(self, names: Iterable[str]) -> str:
        return ", ".join(map(self._card, sorted(map(self.game.names.index, names))))

    def view(self, view: View) -> list[str]:
        lines = [f"Hand {view.round}. The pot holds {sum(view.paid)} Material."]
        for seat, name in enumerate(self.names):
            dealer = ", the dealer" if seat == view.dealer and view.phase != moves.NAMING else ""
            standing = f", bet {view.bets[seat]}" if view.bets[seat] else ""
            if seat not in view.live:
                standing = ", Dissipated" if view.hand_sizes[seat] else ", out of the game"
            lines.append(f"  {name}{dealer}: {view.stacks[seat]} Material{standing}")
        if view.hand:
            best = self.game.strength(view.hand, view.draft).hand
            lines += [
                f"The Draft: {', '.join(map(self._card, view.draft)) or 'nothing yet'}",
                f"Your hand: {', '.join(map(self._card, view.hand))}",
                f"That makes {best.name}, worth {best.value}.",
            ]
        return [*lines, _QUESTIONS[view.phase]]

    def action(self, view: View, action: int) -> str:
        if action == STAND:
            return _STANDS[view.phase]
        if action == DISSIPATE:
            return "Dissipate (give up this pot)"
        if action < DISCARD:
            return f"{self.names[action - NAME_DEALER]} deals"
        if action < WAGER:
            return f"Discard {self._card(action - DISCARD)}"
        paid, owed = action - WAGER, max(view.bets) - view.bets[view.seat]
        if paid <= owed:
            return f"Meet the bet, paying {paid}" if owed else "Breeze (stay in without betting)"
        return f"Raise to {view.bets[view.seat] + paid}, paying {paid}" if owed else f"Bet {paid}"

    def event(self, event: Event, secrets: bool) -> str | None:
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
