"""Splits a step that does several things, or must first choose one, into steps that each do one thing."""

from collections.abc import Iterator

from cardforge.rules.check.idioms.standing import hoisted, is_choice, plain_rules
from cardforge.rules.nodes import Node, replaced, walk


def single_steps(step: Node) -> list[Node]:
    """ "Gain 1 coin and 2 life" is "Gain 1 coin, then gain 2 life"."""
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


def _actions(action: Node) -> Iterator[Node]:
    if action[0] == "several":
        for each in action[1:]:
            yield from _actions(each)
    elif action[0] == "lasting" and action[2][0] != "timed":
        chosen, rules = hoisted(plain_rules(action[2]))
        yield from (("choose", each, None) for each in chosen)
        yield from (("lasting", action[1], rule) for rule in rules)
    elif listed := next((each for each in walk(action) if any(map(is_choice, _members(each)))), None):
        for member in _members(listed):
            yield from _actions(replaced(action, {listed: member}.get))
    else:
        yield action
