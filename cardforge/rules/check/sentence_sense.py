"""Readings that depend on more than one clause, or on the line before."""

import re
from collections.abc import Iterable

from cardforge.rules.check.program import Binder
from cardforge.rules.nodes import ANEW, YOURSELF, Node, holds, replaced, walk
from cardforge.rules.problems import Refused

_THEM = ("phrase", "card", "all", None, ("among", ("those",)))
_ONES_OWN = (("actor",), ("their",), ("they",))
_EXITS = ("stop", "stop-loop", "cut-short", "game-over", "end-game")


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


def with_tie_breaks(statements: Iterable[Node]) -> list[Node]:
    """ "If there is a tie, ..." belongs to the line before, which would else have ended the game."""
    joined: list[Node] = []
    for at in statements:
        before: Node = joined[-1][3] if joined and joined[-1][0] == "at" else ("",)
        step: Node = before[1] if before[0] == "steps" and not before[2:] else ("",)
        most = _tie_break(at[3]) if at[0] == "at" else None
        if (
            most
            and step[0] == "step"
            and holds(step[1], "most")
            and (at[3][0] == "tie-break" or step[3] == ("win",))
        ):
            joined[-1] = (*joined[-1][:3], ("steps", (step[0], (*step[1], most), *step[2:])))
        else:
            joined.append(at)
    return joined


def with_each_answering(statements: Iterable[Node]) -> list[Node]:
    """In "Each opponent may discard. If they do not, they lose 1", it is asked of each."""
    joined: list[Node] = []
    for at in statements:
        before: Node = joined[-1][3] if joined and joined[-1][0] == "at" == at[0] else ("",)
        header = at[3][1] if before[0] and at[3][0] == "block" else ("",)
        answers = holds(header, "done") and re.match("(?i)if they", at[2])
        if answers and before[0] == "steps" and before[1][0] == "step" and _is_each_player(before[1][1]):
            asking = (*joined[-1][:3], ("steps", ("step", ("they",), *before[1][2:]), *before[2:]))
            joined[-1] = ("at", 0, "", ("block", ("for-player", before[1][1]), (asking, at)))
        elif before[0] == "block" and before[1][0] == "for-player" and (answers or header[0] == "otherwise"):
            joined[-1] = (*joined[-1][:3], (*before[:2], (*before[2], at)))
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


def with_piles_found(condition: Node, body: Node) -> Node | None:
    """In "If a stack is empty, deal a card to it", it is each such stack."""
    match condition:
        case ("test", ("of-each", ("phrase", "pile", "a" | "any", None, *filters), test)):
            if holds(body, "it-pile", "that-pile", "latest-pile") and not holds(tuple(filters), "among"):
                passes = ("where", ("test", replaced(test, {("subject",): ("each",)}.get)))
                return ("phrase", "pile", "all", None, *filters, passes)
    return None


def _is_each_player(subject: Node | None) -> bool:
    return bool(subject and subject[:3] == ("phrase", "player", "all"))


def _passes_on(action: Node) -> bool:
    return action[0] == "move" and holds(action[2], "neighbour", "partner", "opponent")


def is_done_at_once(steps: Node, sentence: str) -> bool:
    """Whether what one player does would else change what the next does, as in passing hands to the left."""
    if steps[1:] or steps[0][0] != "step" or steps[0][2] or steps[0][4] or not _is_each_player(steps[0][1]):
        return False
    action = steps[0][3]
    if "in turn" in sentence or action[0] not in ("add", "subtract", "assign", "pay"):
        return _passes_on(action) and "in turn" not in sentence
    place, amount = action[1:3] if action[0] == "assign" else (action[2], action[1])
    others = (each for each in walk(amount) if each[:3] == place[:3] and each[3] not in _ONES_OWN)
    return place[:2] == ("read", "player") and (any(others) or holds(action, "most"))


def is_one_change_for_all(subject: Node | None, action: Node, sentence: str) -> bool:
    """Where the players share their lives, "The players lose 1 life" loses one."""
    everyone = subject in (("phrase", "player", "all", None), ("phrase", "player", ("bare", "all"), None))
    shared = action[0] in ("add", "subtract", "spend") and action[2][:2] == ("read", "shared")
    each = re.search(r"(?i)\b(?:each|every) player\b", sentence) or holds(
        action, *(own[0] for own in _ONES_OWN)
    )
    return everyone and shared and not each


def first_of_others(players: Node | None, sentence: str) -> Node | None:
    """ "Each other player in turn" begins with the next one."""
    filters = players[4:] if players and _is_each_player(players) and "in turn" in sentence else ()
    for left_out, which in (
        (("they",), ("except", ("they",))),
        (("you",), ("other",)),
        (("you",), ("rival",)),
    ):
        if which in filters:
            return ("neighbour", left_out, ("direction",))
    return None


def with_shuffled_cards(steps: Node) -> Node:
    """In "Shuffle the discards and put them under the deck", they are the discards."""
    found, meant = [], dict[Node, Node]()
    for step in steps:
        found.append(replaced(step, meant.get))
        pile = step[3][1] if step[0] == "step" and step[3][0] == "shuffle" else None
        cards = ("phrase", "card", "all", None, ("in", pile))
        meant = dict.fromkeys((_THEM, ("it",)), cards) if pile and not holds(pile, "phrase") else {}
    return tuple(found)


def with_exit_last(steps: Node) -> Node:
    """In "Stop taking turns and take the pot", the pot is taken."""
    for at, step in enumerate(steps[:-1]):
        if (
            step[0] == "step"
            and step[3][0] in _EXITS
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
        by_each = under_each or any(each[0] == "step" and _is_each_player(each[1]) for each in steps)
        if by_each and not at_once and _passes_on(step[3]) and step[3][1][:3] == ("phrase", "card", "all"):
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


def with_the_rest_left(line: Node, before: Node) -> Node | None:
    """After "... wins", "Everyone else loses" is whoever is still playing."""
    ended = before[0] == "steps" and before[1][-1][0] and before[1][-1][2][-1][3][0].action == ("win",)
    everyone = ("phrase", "player", "all", None)
    if ended and line == ("steps", ("step", (*everyone, ("other",)), 0, ("lose",), None)):
        return ("steps", ("step", everyone, 0, ("lose",), None))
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
    if action in _EXITS and not subject and items[-1][3][0].action not in (("cut-short", 3), ("end-game",)):
        raise Refused("can never happen, since the line above it always leaves.", "put it above that line")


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
