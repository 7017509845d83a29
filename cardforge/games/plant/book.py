"""Plant's house rules, terms and rulings on abilities, for its chapter of the rulebook."""

from collections.abc import Iterator
from dataclasses import replace

from cardforge.engine.abilities import Sentence
from cardforge.games.built_in import example
from cardforge.games.plant.options import PlantOptions
from cardforge.model.deck import Deck
from cardforge.model.wording import count


def _scoring(pattern: str, sentence: str, ruling: str) -> Sentence:
    return example("This {card} " + pattern, f"This card {sentence}", "Scoring", ruling)


def _if_plant(scoring: Sentence) -> Sentence:
    return replace(
        scoring,
        pattern=f"If you are the plant, {scoring.pattern}",
        example=f"If you are the plant, t{scoring.example[1:]}",
        when="Condition",
        meaning="It applies only if the pile’s owner is the plant when the round ends.",
    )


def _enhance(sentence: str, ruling: str) -> Sentence:
    when = "Your turn" if sentence.startswith("On your turn") else "Response"
    return example(sentence, sentence, when, ruling, "enhance")


_SCORING = (
    _scoring(
        "score(s) {n:int} extra point(s).",
        "scores 2 extra points.",
        "Counts in an Ascend or Descend pile, not in a Discard pile.",
    ),
    _scoring(
        "score(s) {n:int} (fewer|less) point(s).",
        "scores 2 fewer points.",
        "Counts against the owner of the Ascend or Descend pile.",
    ),
    _scoring(
        "score(s) {n:int} extra point(s) in your (Ascend|Descend) pile.",
        "scores 2 extra points in your Ascend pile.",
        "What counts is whether it lies in Ascend or Descend when the round ends.",
    ),
    _scoring(
        "score(s) {n:int} extra point(s) on top of a pile.",
        "scores 2 extra points on top of a pile.",
        "It must be the top card of an Ascend or Descend pile when the round ends.",
    ),
    _scoring(
        "score(s) {n:int} extra point(s) for each other {kind:text} in its pile.",
        "scores 1 extra point for each other Tree in its pile.",
        "It counts the other cards of that kind or type, above it or beneath it.",
    ),
    _scoring(
        "costs nothing in your Discard pile.",
        "costs nothing in your Discard pile.",
        "It does not lose the usual point there.",
    ),
)
EXAMPLES = (
    *_SCORING,
    *map(_if_plant, _SCORING),
    _enhance(
        "On your turn, return the top card of one of your piles to your hand.",
        "The pile continues from the card beneath.",
    ),
    _enhance("On your turn, swap your Ascend and Descend piles.", "Each continues from its own top card."),
    _enhance(
        "On your turn, your next card ignores the Growth Score beneath it.",
        "It lasts until you place a card. Any card fits your piles, so you must place if you can. The pile "
        "continues from that card.",
    ),
    _enhance(
        "On your turn, put the top card of an opponent's pile into their Discard pile.",
        "You choose the opponent and the pile.",
    ),
    _enhance("On your turn, become the plant.", "For the rest of the round."),
    _enhance(
        "When an opponent places a card on your pile, return it to their hand.", "Their turn still ends."
    ),
    _enhance(
        "When an opponent places a card on your pile, put it into their Discard pile.",
        "It costs them a point there.",
    ),
    _enhance("When an opponent plays an Enhance, cancel it.", "The cancelled card still costs its point."),
)


def house_rules(options: PlantOptions) -> Iterator[str]:
    usual = PlantOptions()
    if options.target != usual.target:
        yield f"The game is played to {count(options.target, 'point')}, in place of the usual {usual.target}."
    if options.unscored == "set_aside":
        yield "Cards that have no use in Plant are put away, and not dealt."
    if options.deal == "even":
        yield "Everyone is dealt the same number of cards, so a few may sit out."
    if options.plant == "highest":
        yield "To become the plant you must beat every opening so far, and not only the one before yours."
    if bonus := options.plant_bonus:
        yield f"The plant {'gains' if bonus > 0 else 'loses'} {count(abs(bonus), 'point')} in each round."
    if options.equal_growth:
        yield "A card may also go on one with the same Growth Score."
    if options.discard == "per_pile":
        yield "You discard for each pile that is blocked, and not only when both are."
    if options.third_card == "off":
        yield "Nobody places a third card on an opponent’s pile, as they may in the published game."


def terms(deck: Deck, options: PlantOptions) -> dict[str, str]:
    equal = "an equal or " if options.equal_growth else "a "
    rival = "the player before" if options.plant == "beats_previous" else "the plant so far"
    return {
        "Ascend": f"The pile on your right. Each card that you add needs {equal}higher Growth Score.",
        "Descend": f"The pile on your left. Each card that you add needs {equal}lower Growth Score.",
        "Discard pile": "Your discards and the Enhance cards that you played, face up. Each costs a point.",
        "Growth Score": "The number that decides on which pile a card can go.",
        "Kind": "The word after a card’s type. Your two opening Exemplars must differ in it.",
        "The plant": (
            f"The last player to open with a higher sum than {rival}, or else the first to open. "
            "A card may take the title later."
        ),
        "Response": "An Enhance that you play out of turn, when an opponent does what its text names.",
    }
