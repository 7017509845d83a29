"""Takes a standing rule apart: "they get +1 power and cannot block" is two rules about the same cards."""

from collections.abc import Iterator
from typing import Any

from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused

THIS = ("this",)
IT = (("it",), ("its",))
THOSE = ("phrase", "card", "all", None, ("among", ("those",)))
#: The nodes that name one card, or some.
CARDS = ("phrase", "top-card", "bottom-card", "card-above", "card-below", "first", "last", "host", "facing")
_TALLIES = ("count", "total", "extreme", "different", "sets", "exists", "found")


def is_choice(node: Any) -> bool:
    return isinstance(node, tuple) and node[:1] == ("phrase",) and node[2] in ("a", "another")


def is_own(card: Any) -> bool:
    """Whether it is the card that has the ability, or the one that this is attached to."""
    return bool(card == THIS or card[:2] == ("host", THIS))


def cards_named(node: Any) -> Iterator[Node]:
    """The outermost, but for those that are only counted."""
    if not isinstance(node, tuple) or not node or node[0] in _TALLIES:
        return
    if node == THIS or node in IT or node == ("that",) or node[0] in CARDS:
        yield from [node] * (node[0] != "phrase" or node[1] == "card")
    else:
        for part in node:
            yield from cards_named(part)


def subject_of(rule: Node) -> Any:
    """Whom or what it is about."""
    if rule[0] in ("provided", "limited"):
        return subject_of(rule[2])
    if rule[0] in ("cannot", "must", "instead"):
        _, who, call = rule[1][:3]
        cards = [card for part in call[2:] for card in cards_named(part) if card == part]
        marked = (card for card in cards if card[0] != "phrase" or card[2] == "all" or ("target",) in card)
        return who if (who and who[0] != "phrase") or not cards else next(marked, who or cards[0])
    return rule[1][3] if rule[0] == "modify" else rule[1][2] if rule[0] == "permit" else rule[1]


def plain_rules(rule: Node) -> list[Node]:
    """Each is one modifier, permission or replacement, under any conditions."""
    match rule:
        case ("changes", cards, *changes):
            return [("modify", ("read", "card", name, cards), "add", amount) for name, amount in changes]
        case ("provided" | "limited", condition, inner):
            return [(rule[0], condition, each) for each in plain_rules(inner)]
        case ("counts-as", card, *nouns):
            return [("counts-as", card, noun) for noun in nouns if noun]
        case ("scaled", inner, times):
            return [_scaled(each, times) for each in plain_rules(inner)]
        case ("capped", inner, most):
            return [_capped(each, most) for each in plain_rules(inner)]
        case ("both", one, other):
            first, second = plain_rules(one), plain_rules(other)
            subject = subject_of(first[-1])
            return first + [_about(each, subject) for each in second]
    return [rule]


def _about(rule: Node, subject: Node) -> Node:
    pronoun = subject_of(rule)
    if pronoun not in (*IT, THOSE, ("they",)):
        return rule
    found: Node = replaced(rule, lambda node: subject if node == pronoun else None)
    return found


def _scaled(rule: Node, times: Node | int) -> Node:
    if rule[0] == "provided":
        return (*rule[:2], _scaled(rule[2], times))
    if rule[0] != "modify" or rule[2] == "times":
        raise Refused('has "for each" with no amount to count up.', 'write it like "+1 for each ..."')
    return rule if times == 1 else (*rule[:3], ("times", rule[3], times))


def _capped(rule: Node, most: int) -> Node:
    if rule[0] == "provided":
        return (*rule[:2], _capped(rule[2], most))
    if rule[0] != "modify" or rule[2] == "times" or not holds(rule[3:], "times"):
        raise Refused("has a maximum with nothing that counts up to it.", 'write "+1 for each ..., up to 4"')
    falls = any(
        each[0] == "negative" or (each[0] == "times" and str(each[1])[0] == "-") for each in walk(rule[3])
    )
    return (*rule[:3], ("max", rule[3], -most) if falls else ("min", rule[3], most))


def hoisted(rules: list[Node]) -> tuple[list[Node], list[Node]]:
    """What must be chosen as an effect begins, and the rules about what was. They speak of it as "that"."""
    chosen: dict[str, Node] = {}
    for rule in rules:
        subject = subject_of(rule)
        one_card = isinstance(subject, tuple) and subject[0] in CARDS and not is_own(subject)
        one_card = one_card and (subject[0] != "phrase" or (subject[1] == "card" and subject[2] == "the"))
        picked = [each for each in walk(rule) if each[0] == "phrase" and ("target",) in each]
        if rule[0] == "modify" or (rule[0] in ("cannot", "must") and subject == rule[1][1]):
            picked = [*_choices_in(subject), *picked]
        for each in [subject] if one_card else picked[:1]:
            sort = each[1] if each[0] == "phrase" else "card"
            if chosen.setdefault(sort, each) != each or (each[0] == "phrase" and each[3]):
                raise Refused("gives a lasting effect to several targets.", "give each its own sentence")
    pronouns = {"card": ("that",), "player": ("they",), "pile": ("that-pile",)}
    standing_for = {node: pronouns[sort] for sort, node in chosen.items()}
    return list(chosen.values()), [replaced(rule, standing_for.get) for rule in rules]


def _choices_in(node: Any) -> Iterator[Node]:
    if is_choice(node):
        yield node
    elif isinstance(node, tuple) and node[:1] != ("where",):
        for part in node:
            yield from _choices_in(part)


def with_pronouns_resolved(rule: Node, topic: Node) -> Node:
    """In a rule that always holds, "it" is the rule's subject, or else `topic`."""
    subject, inner = subject_of(rule), rule
    conditions: list[Node] = []
    while inner[0] in ("provided", "limited"):
        conditions, inner = [*conditions, inner[1]], inner[2]
    named = list(cards_named(tuple(conditions)))
    others = [card for card in named if card not in IT and not is_own(card)]
    if others and (subject in IT or any(card in IT for card in named)):
        raise Refused(
            'has "it" after two cards.', 'write "this card", or name the other in full', "two-readings"
        )
    if (any(is_choice(each) for each in _choices_in(subject)) and inner[0] == "modify") or holds(
        rule, "target"
    ):
        raise Refused(
            "needs something to be chosen, but has no moment at which to choose.",
            'write "each" or "every", or say when it happens and how long it lasts',
        )
    lying = [each for each in walk(tuple(conditions)) if each[0] == "member" and each[1][0] == "pile-of"]
    rule = (
        replaced(rule, dict.fromkeys([("that-pile",), ("latest-pile",)], lying[0][1]).get)
        if len(lying) == 1
        else rule
    )
    players = any(each[:2] == ("phrase", "player") for each in walk(rule))
    tested = replaced(rule, lambda node: node[:2] if node[0] == "instead" else None)
    if holds(tested, "those", "that") or (holds(tested, "they", "their") and not players):
        raise Refused('has "they", "their" or "that" with nothing before it to mean.', "name them in full")
    if inner[0] == "counts-as" and holds(tuple(conditions), "noun"):
        raise Refused("makes a card's kind depend on kinds.", "leave out the condition")
    if inner[0] == "instead":
        return _resolved_in_test(rule, next(filter(is_own, named), topic))
    if subject in IT or not isinstance(subject, tuple) or not list(cards_named(subject)):
        meant = next(filter(is_own, named), topic)
    elif is_own(subject):
        meant = subject
    else:
        # In "the card under it gets +1 for each card in its pile", only the first is about this card.
        whole = replaced(subject, lambda node: topic if node in IT else None)
        rule = replaced(rule, lambda node: whole if node == subject else None)
        if inner[0] != "modify" and holds(rule, "it", "its"):
            raise Refused('has "it" after several cards.', "name the card in full", "two-readings")
        meant = ("argument", 0, "card")
    found: Node = replaced(rule, lambda node: meant if node in IT else None)
    return found


def _resolved_in_test(rule: Node, meant: Node) -> Node:
    """The steps of a replacement are left, since their "it" is the event's."""
    tested = replaced(rule[1], lambda node: meant if node in IT else None)
    return (rule[0], tested, rule[2] if rule[0] == "instead" else _resolved_in_test(rule[2], meant))
