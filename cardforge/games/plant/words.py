"""Plant in words, for `play` and `replay`."""

from cardforge.engine.record import Event
from cardforge.engine.spec import Words
from cardforge.games.plant import moves
from cardforge.games.plant.game import Plant
from cardforge.games.plant.moves import DISCARD, PASS, SIDES, VERB, View
from cardforge.model.wording import count

_QUESTIONS = {
    moves.OPEN_ASCEND: "Start your Ascend pile with an Exemplar. It will climb, so low is good.",
    moves.OPEN_DESCEND: "Start your Descend pile with an Exemplar of another kind. High is good.",
    moves.FIRST: "Your turn. Place a card if you can, and otherwise discard.",
    moves.SECOND: "Now place a card on your other pile.",
    moves.THIRD: "You may place a third card on an opponent’s pile.",
    moves.DISCARDING: "A pile is blocked, so discard a card.",
    moves.RESPONDING: "You may respond.",
}


class PlantWords(Words):
    game: Plant

    def _card(self, card: int) -> str:
        growth = self.game.cards[card].growth
        return self.game.names[card] + ("" if growth is None else f" ({growth})")

    def _top(self, pile: tuple[int, ...]) -> str:
        return f"{self._card(pile[-1])}, {count(len(pile), 'card')}" if pile else "empty"

    def _pile(self, view: View, pile: int) -> str:
        owner = "your" if pile >> 1 == view.seat else f"{self.names[pile >> 1]}’s"
        return f"{owner} {SIDES[pile & 1]} pile"

    def view(self, view: View) -> list[str]:
        lines = [f"Round {view.round}, playing to {self.game.options.target}."]
        for seat, name in enumerate(self.names):
            plant = ", the plant" if seat == view.plant and view.piles[2 * seat + 1] else ""
            lines += [
                f"  {name}{plant}: {count(view.totals[seat], 'point')}, {view.hand_sizes[seat]} in hand, "
                f"{len(view.discards[seat])} discarded",
                f"    Ascend: {self._top(view.piles[2 * seat])}",
                f"    Descend: {self._top(view.piles[2 * seat + 1])}",
            ]
        lines.append(f"Your hand: {', '.join(map(self._card, view.hand))}")
        return [*lines, _QUESTIONS[view.phase]]

    def action(self, view: View, action: int) -> str:
        if action == PASS:
            return "No third card" if view.phase == moves.THIRD else "No response"
        if action > PASS:
            card, ability, pile = moves.enhance_parts(action)
            offer = self.game.plays[card][ability].offer.format(pile=self._pile(view, pile))
            return f"Play {self.game.names[card]}: {offer}"
        if action >= DISCARD:
            return f"Discard {self._card(action - DISCARD)}"
        return f"Place {self._card(action % VERB)} on {self._pile(view, action // VERB)}"

    def event(self, event: Event, secrets: bool) -> str | None:
        who = self.names[event["seat"] if "seat" in event else event.get("dealer", 0)]
        card = self._card(self.game.names.index(event["card"])) if "card" in event else ""
        whose = (
            "their" if event.get("owner") == event.get("seat") else f"{self.names[event.get('owner', 0)]}’s"
        )
        pile = f"{whose} {event.get('pile', '').title()} pile"
        match event["event"]:
            case "deal":
                hands = zip(self.names, event["hands"], strict=True)
                return f"{who} deals." + "".join(f"\n  {n}: {', '.join(h)}" for n, h in hands if secrets)
            case "open":
                cards = [self.game.names.index(event[side.lower()]) for side in SIDES]
                ascend, descend = map(self._card, cards)
                growth = sum(self.game.growth[each] for each in cards)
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
