"""How a line bears on the one after it."""

import re
from collections.abc import Iterable

from cardforge.rules.check.passages.clauses import EXITS
from cardforge.rules.check.passages.each_player import is_each_player
from cardforge.rules.nodes import EVERYONE, Node, holds
from cardforge.rules.problems import Refused


def joined(statements: Iterable[Node]) -> list[Node]:
    """With each line that only finishes the one before made part of it."""
    return _with_each_answering(_with_tie_breaks(statements))


def _tie_break(line: Node) -> Node | None:
    match line:
        case ("tie-break", most):
            return tuple(most)
        case (
            "block",
            ("if", ("test", ("compare", ">", ("count", (*_, ("most", *_))), 1))),
            (("steps", step),),
        ):
            return step[1][4] if step[3] == ("win",) and step[1] and holds(step[1][4:5], "most") else None
    return None


def _with_tie_breaks(statements: Iterable[Node]) -> list[Node]:
    """ "If there is a tie, ..." belongs to the line before, which would else have ended the game."""
    lines: list[Node] = []
    for at in statements:
        before: Node = lines[-1][3] if lines and lines[-1][0] == "at" else ("",)
        step: Node = before[1] if before[0] == "steps" and not before[2:] else ("",)
        most = _tie_break(at[3]) if at[0] == "at" else None
        if (
            most
            and step[0] == "step"
            and holds(step[1], "most")
            and (at[3][0] == "tie-break" or step[3] == ("win",))
        ):
            lines[-1] = (*lines[-1][:3], ("steps", (step[0], (*step[1], most), *step[2:])))
        else:
            lines.append(at)
    return lines


def _with_each_answering(statements: Iterable[Node]) -> list[Node]:
    """In "Each opponent may discard. If they do not, they lose 1", it is asked of each."""
    lines: list[Node] = []
    for at in statements:
        before: Node = lines[-1][3] if lines and lines[-1][0] == "at" == at[0] else ("",)
        header = at[3][1] if before[0] and at[3][0] == "block" else ("",)
        answers = holds(header, "done") and re.match("(?i)if they", at[2])
        if answers and before[0] == "steps" and before[1][0] == "step" and is_each_player(before[1][1]):
            asking = (*lines[-1][:3], ("steps", ("step", ("they",), *before[1][2:]), *before[2:]))
            lines[-1] = ("at", 0, "", ("block", ("for-player", before[1][1]), (asking, at)))
        elif before[0] == "block" and before[1][0] == "for-player" and (answers or header[0] == "otherwise"):
            lines[-1] = (*lines[-1][:3], (*before[:2], (*before[2], at)))
        else:
            lines.append(at)
    return lines


def with_the_rest_left(line: Node, before: Node) -> Node | None:
    """After "... wins", "Everyone else loses" is whoever is still playing."""
    ended = before[0] == "steps" and before[1][-1][0] and before[1][-1][2][-1][3][0].action == ("win",)
    if ended and line == ("steps", ("step", (*EVERYONE, ("other",)), 0, ("lose",), None)):
        return ("steps", ("step", EVERYONE, 0, ("lose",), None))
    return None


def check_reached(before: Node, wins_alone: bool) -> None:
    """`before` is the checked line above."""
    subject, _, items = before[1][-1] if before[0] == "steps" else (None, None, ())
    if not items or any(item[0] or item[1] for item in items):
        return
    action = items[-1][3][0].action[0] if not items[-1][3][1:] else ""
    best = subject and holds(subject, "most") and all(each[0] == "most" for each in subject[4:])
    if action == "win" and best and not wins_alone:
        remedy = (
            'put it above that line; to break a tie, add ", with ties going to the player with the most ..."'
        )
        raise Refused("can never happen, since the line above it ends the game.", remedy)
    if action in EXITS and not subject and items[-1][3][0].action not in (("cut-short", 3), ("end-game",)):
        raise Refused("can never happen, since the line above it always leaves.", "put it above that line")
