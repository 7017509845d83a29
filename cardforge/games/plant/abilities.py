"""Every sentence that Plant plays, each beside its effect."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from cardforge.engine.abilities import Sentence
from cardforge.games.plant.moves import ASCEND, DESCEND, SIDES

if TYPE_CHECKING:
    from cardforge.games.plant.game import Plant
    from cardforge.games.plant.rules import PlantState


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """An ability that alters the count. The points that it gives are added to the card's own +1 or -1."""

    if_plant: bool = False

    def in_pile(self, game: Plant, pile: tuple[int, ...], depth: int, side: int) -> int:
        return 0

    def in_discard(self) -> int:
        return 0


@dataclass(frozen=True)
class Extra(Scoring):
    points: int
    side: str | None = None

    def in_pile(self, game: Plant, pile: tuple[int, ...], depth: int, side: int) -> int:
        return self.points if self.side in (None, SIDES[side]) else 0


@dataclass(frozen=True)
class Fewer(Scoring):
    points: int

    def in_pile(self, game: Plant, pile: tuple[int, ...], depth: int, side: int) -> int:
        return -self.points


@dataclass(frozen=True)
class OnTop(Scoring):
    points: int

    def in_pile(self, game: Plant, pile: tuple[int, ...], depth: int, side: int) -> int:
        return self.points if depth == len(pile) - 1 else 0


@dataclass(frozen=True)
class ForEach(Scoring):
    points: int
    kind: str

    def in_pile(self, game: Plant, pile: tuple[int, ...], depth: int, side: int) -> int:
        kin = game.called(self.kind)
        return self.points * (sum(map(kin.__contains__, pile)) - (pile[depth] in kin))


@dataclass(frozen=True)
class FreeDiscard(Scoring):
    def in_discard(self) -> int:
        return 1


@dataclass(frozen=True)
class Play:
    """What an Enhance does when it is played. `pile` is its target, for those that take one."""

    when: ClassVar[Literal["turn", "placed", "enhance"]] = "turn"
    #: What its player is offered, with {pile} for the target.
    offer: ClassVar[str]

    #: Whether it is aimed at one of the piles that `targets` lists.
    aimed: ClassVar[bool] = False

    def targets(self, state: PlantState, seat: int) -> list[int]:
        return []

    def resolve(self, state: PlantState, seat: int, pile: int) -> None:
        raise NotImplementedError


class TakeBack(Play):
    offer = "take back the top card of {pile}"
    aimed = True

    def targets(self, state: PlantState, seat: int) -> list[int]:
        return [pile for pile in (2 * seat + ASCEND, 2 * seat + DESCEND) if state.piles[pile]]

    def resolve(self, state: PlantState, seat: int, pile: int) -> None:
        state.top_to_hand(pile, seat)


class Swap(Play):
    offer = "swap your two piles"

    def resolve(self, state: PlantState, seat: int, pile: int) -> None:
        piles, ascend, descend = state.piles, 2 * seat + ASCEND, 2 * seat + DESCEND
        piles[ascend], piles[descend] = piles[descend], piles[ascend]
        state.record.tell("swap", seat=seat)


class IgnoreGrowth(Play):
    offer = "let your next card go on any Growth Score"

    def resolve(self, state: PlantState, seat: int, pile: int) -> None:
        state.unbound[seat] = True


class Uproot(Play):
    offer = "discard the top card of {pile}"
    aimed = True

    def targets(self, state: PlantState, seat: int) -> list[int]:
        return [pile for pile, cards in enumerate(state.piles) if cards and pile // 2 != seat]

    def resolve(self, state: PlantState, seat: int, pile: int) -> None:
        state.top_to_discard(pile, pile // 2)


class BecomePlant(Play):
    offer = "become the plant"

    def resolve(self, state: PlantState, seat: int, pile: int) -> None:
        state.become_plant(seat)


class SendBack(Play):
    when = "placed"
    offer = "send that card back to their hand"

    def resolve(self, state: PlantState, seat: int, pile: int) -> None:
        state.top_to_hand(state.stack[0].pile, state.turn)


class SendToDiscard(Play):
    when = "placed"
    offer = "put that card into their Discard pile"

    def resolve(self, state: PlantState, seat: int, pile: int) -> None:
        state.top_to_discard(state.stack[0].pile, state.turn)


class Cancel(Play):
    when = "enhance"
    offer = "cancel it"

    def resolve(self, state: PlantState, seat: int, pile: int) -> None:
        cancelled = state.stack.pop()
        state.record.tell("cancel", seat=cancelled.seat, card=state.game.names[cancelled.card])


def _scoring(pattern: str, effect: type[Scoring], example: str, meaning: str) -> Sentence:
    return Sentence("This {card} " + pattern, effect, f"This card {example}", "Scoring", meaning)


def _if_plant(scoring: Sentence) -> Sentence:
    def effect(**slots: Any) -> Any:
        return scoring.effect(**slots, if_plant=True)

    return replace(
        scoring,
        pattern=f"If you are the plant, {scoring.pattern}",
        effect=effect,
        example=f"If you are the plant, t{scoring.example[1:]}",
        when="Condition",
        meaning="It applies only if the pile’s owner is the plant when the round ends.",
    )


def _enhance(sentence: str, effect: type[Play], meaning: str) -> Sentence:
    pattern = sentence.replace("an Enhance,", "an Enhance( card),")
    pattern = re.sub(r"\b(card|pile)s?\b(?!\))", r"\1(s)", pattern)
    when = "Your turn" if effect.when == "turn" else "Response"
    return Sentence(pattern, effect, sentence, when, meaning, types=("enhance",))


_SCORING = (
    _scoring(
        "score(s) {points:int} extra point(s).",
        Extra,
        "scores 2 extra points.",
        "Counts in an Ascend or Descend pile, not in a Discard pile.",
    ),
    _scoring(
        "score(s) {points:int} (fewer|less) point(s).",
        Fewer,
        "scores 2 fewer points.",
        "Counts against the owner of the Ascend or Descend pile.",
    ),
    _scoring(
        "score(s) {points:int} extra point(s) in your {side:Ascend|Descend} pile(s).",
        Extra,
        "scores 2 extra points in your Ascend pile.",
        "What counts is whether it lies in Ascend or Descend when the round ends.",
    ),
    _scoring(
        "score(s) {points:int} extra point(s) on top of a pile.",
        OnTop,
        "scores 2 extra points on top of a pile.",
        "It must be the top card of an Ascend or Descend pile when the round ends.",
    ),
    _scoring(
        "score(s) {points:int} extra point(s) for each other {kind:text} in its pile.",
        ForEach,
        "scores 1 extra point for each other Tree in its pile.",
        "It counts the other cards of that kind or type, above it or beneath it.",
    ),
    _scoring(
        "cost(s) nothing in your Discard pile(s).",
        FreeDiscard,
        "costs nothing in your Discard pile.",
        "It does not lose the usual point there.",
    ),
)

SENTENCES = (
    *_SCORING,
    *map(_if_plant, _SCORING),
    _enhance(
        "On your turn, return the top card of one of your piles to your hand.",
        TakeBack,
        "The pile continues from the card beneath.",
    ),
    _enhance(
        "On your turn, swap your Ascend and Descend piles.", Swap, "Each continues from its own top card."
    ),
    _enhance(
        "On your turn, your next card ignores the Growth Score beneath it.",
        IgnoreGrowth,
        "It lasts until you place a card. Any card fits your piles, so you must place if you can. The pile "
        "continues from that card.",
    ),
    _enhance(
        "On your turn, put the top card of an opponent's pile into their Discard pile.",
        Uproot,
        "You choose the opponent and the pile.",
    ),
    _enhance("On your turn, become the plant.", BecomePlant, "For the rest of the round."),
    _enhance(
        "When an opponent places a card on your pile, return it to their hand.",
        SendBack,
        "Their turn still ends.",
    ),
    _enhance(
        "When an opponent places a card on your pile, put it into their Discard pile.",
        SendToDiscard,
        "It costs them a point there.",
    ),
    _enhance(
        "When an opponent plays an Enhance, cancel it.", Cancel, "The cancelled card still costs its point."
    ),
)
