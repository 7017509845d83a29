"""Checked things, numbers and conditions, put back into words that leave nothing to guess."""

import re
from collections.abc import Iterable
from typing import Any

from cardforge.model.wording import listing
from cardforge.rules.check.program import Binder, Program
from cardforge.rules.nodes import Node, holds, walk

EACH = ("each",)
_SIGNS = {"==": "", "!=": "not ", ">": "more than ", "<": "less than ", ">=": "at least ", "<=": "at most "}
_QUANTITIES = {"a": "a", "any": "any", "all": "each", "the": "the", "no": "no"}
#: {0} is a node's first part, in words.
_WORDS = {
    "it": "that card", "that": "that card", "this": "this card", "alike": "the first card", "none": "nothing",
    "you": "you", "they": "that player", "nobody": "nobody", "current": "the player whose turn it is",
    "caller": "that player", "that-team": "that team", "that-pile": "that pile", "that-word": "that word",
    "that-number": "that number", "turn-number": "the turn number", "round-number": "the round number",
    "aside": "outside the game", "counted": "their number", "done": "that was done", "direction": "1",
    "unused": "it has not been used up", "seat": "player {0}", "nth-seat": "player {0}",
    "top-card": "the top card of {0}", "bottom-card": "the bottom card of {0}",
    "host": "the card that {0} is attached to", "card-below": "the card just beneath {0}",
    "card-above": "the card just on top of {0}", "owner": "{0}'s owner", "holder": "{0}'s owner",
    "partner": "{0}'s partner", "team-of": "{0}'s team", "pile-of": "{0}'s pile", "nth-pile": "{0} {1}",
    "row": "{0}'s row", "column": "{0}'s column", "size": "the size of {0}", "pile-number": "{0}'s number",
    "roll": "a roll of {0}", "roll-field": "a roll of {1}'s {0}", "chance": "your chance that {0}",
    "plus": "{0} plus {1}", "minus": "{0} minus {1}", "times": "{0} times {1}", "negative": "minus {0}",
    "signed": "{0}", "versus": "the lead of {1}'s {0} over {2}'s", "worth-of": "the worth of {2}'s {1}",
    "line-of": "the place of {2}'s {1} in its list",
    "divide": "{0} divided by {1}", "min": "the smaller of {0} and {1}", "max": "the larger of {0} and {1}",
    "distance": "the difference between {0} and {1}", "remainder": "the remainder of {0} divided by {1}",
    "between": "{0} is from {1} to {2}", "multiple": "{0} is a multiple of {1}", "same": "{0} is {1}",
    "has": "{2} has a {1}", "face-down": "{0} is face down", "in-play": "{0} is in play",
    "beside": "{0} is beside {1}",
    "further-back": "{0} is anywhere behind {1}",
    "empty": "{0} is empty", "playing": "{0} is in the game",
    "related": "{1} {0} {2}", "setting": "the {0} is {1}", "lined-up": "{1} is in line with {2}'s {0}",
    "mentioned": "{0} is one of those cards", "picked": "{0} is already chosen",
    "in-best-set": "{0} is in a {1} of {3}'s {2}", "attachable": "{0} is attachable",
    "may-attach": "{0} can be attached to {1}", "about-player": "{1}", "about-card": "{1}",
    "joins": "{1} makes a {0} with {2}", "in-order": "{0} comes before {1}",
    "rearmost": "{0} is at the back of its column",
    "on-top": "{0} is on top of its pile", "on-bottom": "{0} is at the bottom of its pile",
    "sets": "the number of {0}s among {1}", "seats-after": "{0}'s place in the turn order",
}  # fmt: skip
_ANY_FIELD = [("read", "card", name) for name in ("name", "kind", "type")]
_JOINED = {
    "you's": "your", "it's": "its", "an other": "another", "(?<!not )you is": "you are",
    "1 times the": "the", "draw 1 cards": "draw 1 card", "draws 1 cards": "draws 1 card",
}  # fmt: skip
_FILTERS = {
    "in": "in {0}", "except": "other than {0}", "nearest": "nearest to {0}", "top": "among the top {0}",
    "bottom": "among the bottom {0}", "in-sets": "in a {0}", "random": "taken at random",
    "in-play": "in play", "one-of-each": "counting copies once", "roll-off": "who wins a roll of {0}",
    "that-column": "in that column", "best-combination": "whose {0} stands out",
}  # fmt: skip


def smoothed(words: str) -> str:
    """Mends what joining phrases by rote gets wrong."""
    for joined, right in _JOINED.items():
        words = re.sub(rf"\b{joined}(?!\w)", right, words)
    return words


def belonging(owner: str) -> str:
    return "of yours" if owner == "you" else f"of {owner}"


def article(words: str) -> str:
    return f"an {words}" if words[:1].lower() in "aeiou" else f"a {words}"


class PhraseWords:
    def __init__(self, program: Program) -> None:
        self.program, self.actor = program, "you"
        #: By number, the binders in force; and the words for each argument of the hook.
        self.binders: dict[int, Binder] = {}
        self.arguments: dict[int, str] = {}

    def bind(self, binders: Iterable[Binder]) -> None:
        self.binders |= {binder.number: binder for binder in binders}

    def words(self, node: Any) -> str:
        if not isinstance(node, tuple):
            return str(node)
        special = getattr(self, "_" + node[0].replace("-", "_"), None)
        said: str = special(*node[1:]) if special else self.filled(_WORDS[node[0]], node[1:])
        return smoothed(said)

    def filled(self, template: str, parts: Node) -> str:
        return template.format(*map(self.words, parts))

    def spelt(self, stems: str) -> str:
        return self.program.spellings.get(stems, stems)

    def _each(self) -> str:
        return "it"

    def _actor(self) -> str:
        return self.actor

    def _word(self, stems: str) -> str:
        return self.spelt(stems)

    def _argument(self, at: int, sort: str) -> str:
        return self.arguments.get(at, f"that {sort}")

    def _var(self, number: int, sort: str) -> str:
        if (binder := self.binders.pop(number, None)) is None:
            return f"that {sort}"
        source = binder.source
        if binder.how in ("fixed", "value"):
            self.binders[number] = binder
        if source[0] == "phrase":
            return self._phrase(sort, "a" if binder.how == "choice" else binder.how, None, *source[4:])
        if source[0] == "numbers":
            return self.filled("a number from {0} to {1}", source[1:])
        if source[0] == "values":
            return article(source[1]) + (f" among {self.words(source[2])}" if source[2] else "")
        return listing(map(self.words, source[1:]), "or") if source[0] == "listed" else self.words(source)

    def _read(self, holder: str, name: str, whose: Node | None) -> str:
        is_flag = self.program.declared.attributes[holder, name].sort == "flag"
        if whose is None:
            return name if is_flag else f"the {name}"
        owner = self.words(whose)
        if is_flag:
            return f"{owner} is {name}"
        return f"{owner}'s {name}" if len(owner.split()) < 4 else f"the {name} of {owner}"

    def _pile(self, name: str, owner: Node | None) -> str:
        return f"{self.words(owner)}'s {name}" if owner else f"the {name}"

    def _neighbour(self, player: Node, steps: Any) -> str:
        if self.program.declared.players.stop == 3 and steps == 1:
            return f"{self.words(player)}'s opponent"
        side = {1: "left", -1: "right"}.get(steps)
        if side:
            return f"the player on {self.words(player)}'s {side}"
        return f"the player {'before' if steps[0] == 'negative' else 'after'} {self.words(player)}"

    def _first(self, things: Node) -> str:
        return self.singled("the first", things)

    def _last(self, things: Node) -> str:
        return self.singled("the topmost", things)

    def singled(self, which: str, things: Node) -> str:
        if things[0] != "phrase":
            return self.words(things)
        return f"{'the' if things[2] == 'the' else which} {self.described(things[1], things[4:])}"

    def _phrase(self, sort: str, quantity: str, number: Node | None, *filters: Node) -> str:
        if filters and filters[0][0] == "among" and not filters[1:] and quantity in ("all", "any"):
            return listing(map(self.words, filters[0][1:]), "and" if quantity == "all" else "or")
        if filters == (("where", ("mentioned", EACH)),) and quantity == "all":
            return "those cards"
        described = self.described(sort, filters)
        if number:
            return f"{self.words(number[1])} of {described}"
        return article(described) if quantity == "a" else f"{_QUANTITIES[quantity]} {described}"

    def described(self, sort: str, filters: Node, plural: str = "") -> str:
        noun, before, after = sort, list[str](), list[str]()
        for each in filters:
            test: Node = each[1] if each[0] == "where" else ()
            if test[:2] == ("noun", EACH):
                before += [noun] * (noun != sort)
                noun = listing((self.spelt(name) + plural for name in test[2:]), "or").removesuffix(plural)
            elif each[0] == "rival" or (each[0] == "except" and _is_team_mates(each[1])):
                noun = "opponent"
            elif test[:2] == ("member", ("owner", EACH)):
                owner = self.words(test[2])
                before += ["enemy"] * (owner == "each opponent")
                after += [] if owner == "each opponent" else [belonging(owner)]
            elif each[0] == "other" or each == ("except", ("this",)):
                before.insert(0, "other")
            elif each[0] == "own":
                noun = each[1]
                after += [belonging(re.sub("^each", "any", self.words(each[2])))] if each[2] else []
            elif each == ("in-play",) and holds(filters, "owner", "beside", "behind", "just-behind"):
                continue
            elif holds(test, "alike") and (fields := [one[2] for one in walk(test) if one[0] == "read"]):
                after.append(f"of the same {self.spelt(fields[0])} as the first")
            elif test not in (("and",), ("not", ("host", EACH))) and not holds(test, "alike", "picked"):
                after.append(self.filter(each))
        return " ".join((*dict.fromkeys(before), noun + plural, *after)).replace("other enemy", "enemy")

    def filter(self, node: Node) -> str:
        if node[0] == "where":
            test = self.words(node[1])
            if test.startswith(("it ", "its ")):
                return f"that {test[3:]}" if test.startswith("it ") else f"whose {test[4:]}"
            return f"(where {test})"
        if node[0] in ("most", "ordered"):
            best = f"the {'highest' if node[2] > 0 else 'lowest'}"
            measure = re.sub("^its ", "whose ", self.words(node[1]))
            opening = measure if measure.startswith("whose") else f"where {measure}"
            return f"{opening} is {best}{', first' * (node[0] == 'ordered')}"
        if node[0] == "among":
            return f"among {listing(map(self.words, node[1:]))}"
        return self.filled(_FILTERS[node[0]], node[1:])

    def several(self, things: Node) -> str:
        if things[4:] == (("where", ("mentioned", EACH)),):
            return "those cards"
        return self.described(things[1], things[4:], "s") if things[0] == "phrase" else self.words(things)

    def _above(self, card: Node, other: Node) -> str:
        order = "{1} is anywhere beneath {0}" if other == EACH else "{0} is anywhere above {1}"
        return self.filled(order, (card, other))

    def _behind(self, card: Node, other: Node) -> str:
        order = "{1} is just in front of {0}" if other == EACH else "{0} is just behind {1}"
        return self.filled(order, (card, other))

    _just_behind = _behind

    def _count(self, things: Node) -> str:
        return f"the number of {self.several(things)}"

    def _total(self, measure: Node, things: Node) -> str:
        return f"the total of {self.words(measure)}, over {self.several(things)}"

    def _different(self, measure: Node, things: Node) -> str:
        return f"the number of different {measure[2]}s among {self.several(things)}"

    def _extreme(self, measure: Node, things: Node, sign: int) -> str:
        name = measure[2] if measure[0] == "read" else measure[0]
        return f"the {'highest' if sign > 0 else 'lowest'} {name} among {self.several(things)}"

    def _by_table(self, index: Node, *entries: int) -> str:
        return f"{listing(entries, 'or')} by {self.words(index)}"

    def _exists(self, things: Node) -> str:
        one = (*things[:2], "a", *things[3:]) if things[0] == "phrase" else things
        return f"there is {self.words(one)}"

    def _found(self, test: Node, things: Node) -> str:
        return f"of {self.several(things)}, {self.words(test)}"

    def _compare(self, sign: str, left: Any, right: Any) -> str:
        if (sign, right) == (">", 0) and isinstance(left, tuple) and left[0] == "count":
            return self._exists(left[1])
        return f"{self.words(left)} is {_SIGNS[sign]}{self.words(right)}"

    def _cases(self, *cases: Node) -> str:
        said = (
            f"{self.words(value)} if {self.words(test)}" if test else self.words(value)
            for test, value in cases
        )
        return ", or else ".join(said)

    def _one_of(self, what: Node, *others: Any) -> str:
        return f"{self.words(what)} is {listing(map(self.words, others), 'or')}"

    def _noun(self, card: Node, *nouns: str) -> str:
        return f"{self.words(card)} is {article(listing(map(self.spelt, nouns), 'or'))}"

    def _member(self, thing: Node, among: Node) -> str:
        if thing[0] == "pile-of":
            return f"{self.words(thing[1])} is in {self.words(among)}"
        return f"{self.words(thing)} is {self.words(among)}"

    def _and(self, *tests: Any) -> str:
        return " and ".join(filter(None, (self.condition(test, "or") for test in tests)))

    def _or(self, *tests: Any) -> str:
        # A word that names no field is looked for in every one.
        plain = [test for test in tests if not any(each[:3] in _ANY_FIELD for each in walk(test[2:3]))]
        tests = tuple(plain) if plain else tests
        return " or ".join(self.condition(test, "and") for test in tests)

    def condition(self, test: Any, bracketed: str = "") -> str:
        if not isinstance(test, tuple):
            return ""
        words = self.words(test)
        if test[0] in ("host", "card-above", "card-below"):
            return f"there is {words.replace('the', 'a', 1)}"
        return f"({words})" if test[0] == bracketed and test[2:] else words

    def _not(self, test: Node) -> str:
        words = self.condition(test)
        simple = (
            test[0] not in ("and", "or", "quantified") and words.count(" is ") + words.count(" are ") == 1
        )
        if simple and not words.startswith("there"):
            return words.replace(" is ", " is not ").replace(" are ", " are not ")
        return f"it is not so that {words}"

    def _quantified(self, binders: Iterable[Binder], test: Node) -> str:
        self.bind(binders)
        return self.condition(test)


def _is_team_mates(players: Node) -> bool:
    return players[0] == "phrase" and any(each[0] == "where" and each[1][0] == "same" for each in players[4:])
