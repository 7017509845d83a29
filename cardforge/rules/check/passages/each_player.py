"""What a step means once each player does it, or it is done to each."""

import re

from cardforge.rules.nodes import EVERYONE, Node, holds, walk
from cardforge.rules.problems import Refused

_ONES_OWN = (("actor",), ("their",), ("they",))


def is_each_player(subject: Node | None) -> bool:
    return bool(subject and subject[:3] == ("phrase", "player", "all"))


def passes_on(action: Node) -> bool:
    return action[0] == "move" and holds(action[2], "neighbour", "partner", "opponent")


def is_done_at_once(steps: Node, sentence: str) -> bool:
    """Whether what one player does would else change what the next does, as in passing hands to the left."""
    if steps[1:] or steps[0][0] != "step" or steps[0][2] or steps[0][4] or not is_each_player(steps[0][1]):
        return False
    action = steps[0][3]
    if "in turn" in sentence or action[0] not in ("add", "subtract", "assign", "pay"):
        return passes_on(action) and "in turn" not in sentence
    place, amount = action[1:3] if action[0] == "assign" else (action[2], action[1])
    others = (each for each in walk(amount) if each[:3] == place[:3] and each[3] not in _ONES_OWN)
    return place[:2] == ("read", "player") and (any(others) or holds(action, "most"))


def is_one_change_for_all(subject: Node | None, action: Node, sentence: str) -> bool:
    """Where the players share their lives, "The players lose 1 life" loses one."""
    everyone = subject in (EVERYONE, ("phrase", "player", ("bare", "all"), None))
    shared = action[0] in ("add", "subtract", "spend") and action[2][:2] == ("read", "shared")
    each = re.search(r"(?i)\b(?:each|every) player\b", sentence) or holds(
        action, *(own[0] for own in _ONES_OWN)
    )
    return everyone and shared and not each


def is_shared_by_all(until: Node | None, subject: Node | None) -> bool:
    """In "each player draws until the deck is empty", the first would draw it all."""
    if not until or until[0] == "compare" or not is_each_player(subject):
        return False
    return not holds(subject, "most", "roll-off") and not holds(until, "they", "their", "actor", "that", "it")


def first_of_others(players: Node | None, sentence: str) -> Node | None:
    """ "Each other player in turn" begins with the next one."""
    filters = players[4:] if players and is_each_player(players) and "in turn" in sentence else ()
    for left_out, which in (
        (("they",), ("except", ("they",))),
        (("you",), ("other",)),
        (("you",), ("rival",)),
    ):
        if which in filters:
            return ("neighbour", left_out, ("direction",))
    return None


def _places_of_one_card(node: Node) -> Node:
    if node[:3] == ("phrase", "card", "a"):
        return node[4:]
    if node[0] == "phrase" and holds(node[5:], "drawn"):
        return (("in", node[4][1][1]),)
    cards = node[1] if node[0] in ("first", "last") else node if node[:3] == ("phrase", "card", "the") else ()
    return tuple(each for each in cards[4:] if each[2:] == ("the",))


def from_each(step: Node) -> Node | None:
    """The piles of "take a card from each opponent's hand", which is one card from each."""
    for node in walk(step):
        for place in _places_of_one_card(node):
            every = (
                each for each in walk(place) if each[0] == "phrase" and each[1] != "card" and each[2] == "all"
            )
            if place[0] == "in" and any(not holds(each, "among", "most", "roll-off") for each in every):
                return tuple(place[1])
    return None


def one_to_each(step: Node) -> Node | None:
    """The players of "give a card to each opponent"."""
    match step:
        case (
            "step",
            None | ("you",),
            0,
            ("move", ("phrase", "card", "a", *_), ("usual-pile", "hand", players), *_),
            None,
        ):
            return players if is_each_player(players) and not holds(players, "most") else None
    return None


def check_beside_its_subject(subject: Node, action: Node, sentence: str) -> None:
    """Some words mean one thing in a command, and another once a step says who does it."""
    later = re.search(
        r"(?i)\b(?:each|every|everyone|all)\b[^,]* (?:that|the chosen) (?:player|opponent)\b", sentence
    )
    if later and is_each_player(subject) and holds(action, "they"):
        remedy = 'name that player first, as in "... becomes the victim", and write "the victim"'
        raise Refused(
            'has "that player" after "each", where it would be each of them.', remedy, "two-readings"
        )
    of_a_team = action[0] in ("add", "subtract") and action[2][3:] == (("team-of", ("actor",)),)
    several = subject[0] == "opponent" or (
        subject[0] == "phrase" and (subject[2] == ("bare", "all") or holds(subject, "among"))
    )
    if of_a_team and several and not re.search(r"(?i)\beach\b", sentence):
        remedy = 'write "Your team ..." or "The other team ...", or add "each"'
        raise Refused(
            f"would change the team's {action[2][2]} once for each of its players.", remedy, "two-readings"
        )
    others = (
        action[0] == "subtract"
        and action[2][:2] == ("read", "player")
        and action[2][3][0] not in ("their", "actor", "they")
    )
    if others and re.search(r"(?i)\btakes?\b", sentence):
        name = action[2][2]
        remedy = f'write "takes 2 {name} from you" if they gain it, or "subtracts" if it is only lost'
        raise Refused(f"does not say whether the taker gains the {name}.", remedy, "two-readings")
