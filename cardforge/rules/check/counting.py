"""Tells "the most Hearts", which counts cards, from "the highest Heart", which does not."""

from cardforge.rules.nodes import Node
from cardforge.rules.problems import Refused

_AMOUNTS = ("most", "fewest", "least")
_SIZES = ("largest", "biggest", "longest", "smallest", "shortest")


def check_counting(measure: Node, word: str | None) -> None:
    """Players are compared by how many cards they have only where the words cannot mean the cards' worth.

    `word` is the superlative that goes with the measure, if there is one.
    """
    word = word and word.lower()
    if measure[0] not in ("count", "of-kind") or word in _AMOUNTS:
        return
    size_of_pile = measure[0] == "count" and word in _SIZES
    plain_plural = measure[:2] == ("of-kind", "all") and word is None
    if size_of_pile or plain_plural:
        return
    raise Refused(
        "could be about how many cards a player has, or about what the cards are worth.",
        'to count, write "the most cards in their hand" or "whose hand has 3 cards"; to rank, define a term '
        'such as "A player\'s strength is the highest rank among the cards in their hand." and compare that',
        "two-readings",
    )
