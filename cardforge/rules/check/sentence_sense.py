"""Readings that depend on more than one clause, or on the line before."""

from collections.abc import Iterable

from cardforge.rules.check.program import Binder
from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused

_THEM = ("phrase", "card", "all", None, ("among", ("those",)))


def with_tie_breaks(statements: Iterable[Node]) -> list[Node]:
    """ "If there is a tie, ..." belongs to the line before, which would else have ended the game."""
    joined: list[Node] = []
    for at in statements:
        before: Node = joined[-1][3] if joined and joined[-1][0] == "at" else ("",)
        step: Node = before[1] if before[0] == "steps" and not before[2:] else ("",)
        if at[0] == "at" and at[3][0] == "tie-break" and step[0] == "step" and holds(step[1], "most"):
            joined[-1] = (*joined[-1][:3], ("steps", (step[0], (*step[1], at[3][1]), *step[2:])))
        else:
            joined.append(at)
    return joined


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
    meant: dict[Node, Node] = {_THEM: cards} if tally == "count" else {}
    if tally == "sets" and len(cards) == 5:
        piles = ("usual-pile", "hand", holder) if cards[4][0] == "held" else holder
        meant = dict.fromkeys((_THEM, ("it",)), ("one-set", *name, piles))
    line = ("steps", replaced(first[1], meant.get), *first[2:])
    return ((*body[0][:3], line) if body[0][0] == "at" else line, *body[1:])


def for_all_found(header: Node, body: Node) -> Node:
    """In "If a player has no cards, they draw 2", each such player does. Both are already checked."""
    test: Node = header[1] if header[0] == "if" and isinstance(header[1], tuple) else ("",)
    found = test[1][0] if test[0] == "quantified" else None
    groups = [at[3][1] if at[3][0] == "steps" else () for at in body]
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


def reads_the_others(steps: Node) -> bool:
    """As "Each player scores the highest score" does, which all must work out before any scores."""
    if steps[1:] or steps[0][0] != "step" or steps[0][2] or steps[0][4] or not steps[0][1]:
        return False
    _, subject, _, action, _ = steps[0]
    if subject[:3] != ("phrase", "player", "all") or action[0] not in ("add", "subtract", "assign"):
        return False
    place, amount = action[1:3] if action[0] == "assign" else (action[2], action[1])
    own = (("actor",), ("their",), ("they",))
    return place[:2] == ("read", "player") and any(
        each[:3] == place[:3] and each[3] not in own for each in walk(amount)
    )


def with_limit_placed(action: Node, on_a_card: bool) -> Node:
    """Whether the "but at most 5" of an "add" or a "subtract" is about the amount or the total."""
    op, amount, place, limit = action
    stops_the_total = limit[0] == ("min" if op == "add" else "max")
    if not stops_the_total and (limit[0] not in ("min", "max") or isinstance(amount, tuple)):
        return (op, replaced(limit, {("hole",): amount}.get), place, None)
    if isinstance(amount, tuple) and isinstance(limit[2], int) and limit[2] > 0 and not on_a_card:
        remedy = f'write "the smaller of ... and {limit[2]}" for the amount, or limit the total with "Set"'
        raise Refused("could limit the amount, or the total.", remedy, "two-readings")
    return (op, amount, place, (limit[0], limit[2]))
