"""The cards, players and piles that an "If" finds, which its steps then speak of."""

from cardforge.rules.check.idioms.standing import THOSE
from cardforge.rules.check.program import Binder
from cardforge.rules.nodes import Node, holds, replaced
from cardforge.rules.problems import Refused


def with_cards_found(condition: Node, body: Node) -> Node:
    """In "If you have any Clubs, discard them", they are those Clubs. The same goes for "a pair" and "it"."""
    match condition:
        case ("test", ("of-each", holder, ("compare", ">", ("count" | "sets" as tally, *name, cards), 0))):
            cards = replaced(cards, {("subject",): holder}.get)
        case _:
            return body
    first = body[0][3] if body[0][0] == "at" else body[0]
    if holder[0] not in ("you", "pile") or holds(holder, "phrase", "they", "their") or first[0] != "steps":
        return body
    meant: dict[Node, Node] = {THOSE: cards} if tally == "count" else {}
    if tally == "sets" and len(cards) == 5:
        piles = ("usual-pile", "hand", holder) if cards[4][0] == "held" else holder
        meant = dict.fromkeys((THOSE, ("it",)), ("one-set", *name, piles))
    line = ("steps", replaced(first[1], meant.get), *first[2:])
    return ((*body[0][:3], line) if body[0][0] == "at" else line, *body[1:])


def for_all_found(header: Node, body: Node) -> Node:
    """In "If a player has no cards, they draw 2", each such player does. Both are already checked."""
    test: Node = header[1] if header[0] == "if" and isinstance(header[1], tuple) else ("",)
    found = test[1][0] if test[0] == "quantified" else None
    groups: list[Node] = [at[3][1] if at[3][0] == "steps" else () for at in body]
    if (
        not found
        or found[1:3] != ("choice", "player")
        or not all(each[:1] and each[0][0] == ("they",) for each in groups)
    ):
        return body
    passes = ("quantified", (Binder(found.number, "fixed", "player", ("each",)), *test[1][1:]), test[2])
    players = ("phrase", "player", "all", None, *found.source[4:], ("where", passes))
    if body[1:]:
        return (("at", 0, "", ("block", ("for-player", players), body)),)
    return ((*body[0][:3], ("steps", ((players, *groups[0][0][1:]), *groups[0][1:]))),)


def with_piles_found(condition: Node, body: Node, has_a_pile: bool) -> Node:
    """In "If a stack is empty, deal a card to it", it is each such stack, if the block has no pile too."""
    match condition:
        case ("test", ("of-each", ("phrase", "pile", "a" | "any", None, *filters), test)):
            pronouns = ("it-pile", "latest-pile", *["that-pile"] * (not has_a_pile))
            if not holds(body, *pronouns) or holds(tuple(filters), "among"):
                return body
            if has_a_pile:
                remedy = (
                    'name each pile in full, as in "an empty stack", or write "the pile" for this block\'s'
                )
                raise Refused('has "it" or "that ..." after two piles.', remedy, "two-readings")
            passes = ("where", ("test", replaced(test, {("subject",): ("each",)}.get)))
            return (("block", ("for-each", ("phrase", "pile", "all", None, *filters, passes)), body),)
    return body
