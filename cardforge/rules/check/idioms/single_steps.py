"""Splits a step that does several things, or must first choose one, into steps that each do one thing."""

from collections.abc import Iterator

from cardforge.rules.check.idioms.standing import hoisted, is_choice, plain_rules
from cardforge.rules.nodes import Node, holds, replaced, walk


def single_steps(step: Node) -> list[Node]:
    """ "Gain 1 coin and 2 life" is "Gain 1 coin, then gain 2 life"."""
    if step[0] == "called":
        _, subject, may, times, call = step
        return [
            ("step", subject, may, call, None)
            if times == 1
            else ("repeated", times, ("step", subject, may, call, None))
        ]
    if step[0] != "step" or step[4]:
        return [step]
    _, subject, may, action, _ = step
    if subject and (picked := next(filter(is_choice, _members(subject)), None)):
        subject = replaced(subject, lambda node: ("they",) if node == picked else None)
        return [
            ("step", None, 0, ("choose", picked, None), None),
            *single_steps((step[0], subject, *step[2:])),
        ]
    first, *rest = _actions(action)
    return [("step", subject, may, first, None), *(("step", None, 0, each, None) for each in rest)]


def _members(things: Node) -> Node:
    """Of "you and an opponent" or "a Heart and a Club"."""
    listed = things[:1] == ("phrase",) and things[1] != "pile" and things[4:] and things[4][0] == "among"
    return tuple(things[4][1:]) if listed and things[4][2:] and things[2] == "all" else ()


def placed_alike(things: Node) -> Node:
    """In "every Jack and every Queen from the box", both are from the box."""
    *earlier, last = things
    place = [each for each in last[4:] if each[0] == "in"] if last[:2] == ("phrase", "card") else []
    return (
        *(
            (*each[:4], *place, *each[4:])
            if each[:2] == ("phrase", "card") and not holds(each[4:], "in", "among", "owned", "in-play")
            else each
            for each in earlier
        ),
        last,
    )


def _actions(action: Node) -> Iterator[Node]:
    if action[0] == "several":
        parts = action[1:]
        if all(each[0] in ("move", "deal") for each in parts):
            cards = placed_alike(tuple(each[1] for each in parts))
            parts = tuple((each[0], card, *each[2:]) for each, card in zip(parts, cards, strict=True))
        for each in parts:
            yield from _actions(each)
    elif action[0] == "lasting" and action[2][0] != "timed":
        chosen, rules = hoisted(plain_rules(action[2]))
        yield from (("choose", each, None) for each in chosen)
        yield from (("lasting", action[1], rule) for rule in rules)
    elif listed := next((each for each in walk(action) if any(map(is_choice, _members(each)))), None):
        for member in placed_alike(_members(listed)):
            yield from _actions(replaced(action, {listed: member}.get))
    else:
        yield action
