"""Rewrites the places that printed cards speak of, such as "the facing card" and "in this column"."""

from typing import Any

from cardforge.rules.check.idioms.standing import THIS
from cardforge.rules.check.verb_facts import VerbFacts
from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused

EACH = ("each",)
ENEMY = ("owned", ("phrase", "player", "all", None, ("except", ("team-mates", ("you",)))))
_NEIGHBOURING = ("beside", "behind", "just-behind")


def with_places(node: Any, facts: VerbFacts) -> Any:
    if not facts.has_grids and holds(node, "lined-up", "facing", "row", "rearmost"):
        raise Refused("speaks of rows or columns, and this game has none.", "name a pile")
    theirs = any(
        each[:2] == ("member", ("pile-of", THIS)) and holds(each[2], "rival", "opponent")
        for each in walk(node)
    )
    if theirs and not any(each[0] == "event" and THIS in each[2] for each in walk(node)):
        raise Refused(
            'can never hold: on a card, "you" is the player in whose pile it lies.',
            'write "When you place this card on an opponent\'s pile, ..."',
        )
    return replaced(node, _placed)


def needs_its_place(node: Any, card: Node) -> bool:
    return any(each[0] in (*_NEIGHBOURING, "lined-up", "host") and card in each for each in walk(node))


def _placed(node: Node) -> Node | None:
    if node[0] == "facing":
        front = ("where", ("compare", "==", ("row", EACH), 1))
        unlike = ("where", ("not", ("same", ("owner", EACH), ("owner", node[1]))))
        across: Node = ENEMY if node[1] == THIS else unlike
        column = ("where", ("lined-up", "column", EACH, node[1]))
        return ("phrase", "card", "the", None, *node[2], ("in-play",), across, front, column)
    if node[0] == "joined":
        return ("phrase", "card", "all", None, ("among", *replaced(node[1:], _placed)))
    if node[0] == "either-side":
        return ("and",)
    if node[:2] != ("phrase", "card"):
        return None
    tests = [each for part in node[4:] for each in _own_tests(part)]
    if ENEMY in node and any(each[0] in _NEIGHBOURING and THIS in each for each in tests):
        raise Refused(
            "looks for an enemy among this card's neighbours, which are all on its own side.",
            'write "the facing card"',
        )
    sided = any(each[0] in ("owned", "in") for each in node[4:]) or holds(tuple(tests), "either-side")
    lined = [each[3] for each in tests if each[0] == "lined-up" and not sided]
    return (*node[:4], *replaced(node[4:], _placed), *(("in", ("pile-of", card)) for card in lined[:1]))


def _own_tests(node: Any) -> list[Node]:
    """Those of a filter, but not of the phrases inside it."""
    return list(walk(replaced(node, lambda each: () if each[0] == "phrase" else None)))
