"""How one clause of a sentence bears on the next."""

from cardforge.rules.check.idioms.standing import THOSE
from cardforge.rules.check.passages.each_player import is_each_player, passes_on
from cardforge.rules.nodes import ANEW, YOURSELF, Node, holds, replaced, walk
from cardforge.rules.problems import Refused

EXITS = ("stop", "stop-loop", "cut-short", "game-over", "end-game")


def with_shuffled_cards(steps: Node) -> Node:
    """In "Shuffle the discards and put them under the deck", they are the discards."""
    found, meant = [], dict[Node, Node]()
    for step in steps:
        found.append(replaced(step, meant.get))
        pile = step[3][1] if step[0] == "step" and step[3][0] == "shuffle" else None
        cards = ("phrase", "card", "all", None, ("in", pile))
        meant = dict.fromkeys((THOSE, ("it",)), cards) if pile and not holds(pile, "phrase") else {}
    return tuple(found)


def with_exit_last(steps: Node) -> Node:
    """In "Stop taking turns and take the pot", the pot is taken."""
    for at, step in enumerate(steps[:-1]):
        if (
            step[0] == "step"
            and step[3][0] in EXITS
            and step[1] in YOURSELF
            and not any(each[2] for each in steps[: at + 1])
        ):
            return (*steps[:at], *steps[at + 1 :], ("step", ANEW, *step[2:]))
    return steps


def check_clauses(steps: Node, sentence: str, under_each: bool, at_once: bool) -> None:
    for before, step in zip((None, *steps), steps, strict=False):
        if step[0] == "repeated" and before and "then" not in sentence:
            remedy = 'write "Repeat 2 times:" with both under it, or join them with "then"'
            raise Refused("could repeat both steps, or only the last.", remedy, "two-readings")
        if step[0] != "step":
            continue
        by_each = under_each or any(each[0] == "step" and is_each_player(each[1]) for each in steps)
        if by_each and not at_once and passes_on(step[3]) and step[3][1][:3] == ("phrase", "card", "all"):
            remedy = 'write "Each player passes their hand to the left." as a step of its own'
            raise Refused("would pass on cards that have only just arrived.", remedy, "two-readings")
        looked = before and before[0] == "step" and before[3][0] == "show" and holds(before[3], "top")
        unplaced = (
            each
            for each in walk(step)
            if each[:3] == ("phrase", "card", "a") and not holds(each, "in", "among")
        )
        if looked and any(unplaced):
            remedy = 'write "1 of them", or add "from your hand"'
            raise Refused("could mean one of the cards just seen, or any.", remedy, "two-readings")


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
