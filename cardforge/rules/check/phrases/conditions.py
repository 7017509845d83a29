"""Counts, comparisons and tests."""

from dataclasses import replace
from typing import Any

from cardforge.model.wording import listing
from cardforge.rules.check.counting import check_counting
from cardforge.rules.check.frames import Scope
from cardforge.rules.check.phrases.binding import EACH, uncounted
from cardforge.rules.check.phrases.selections import Selections
from cardforge.rules.check.program import Binder
from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.words import stems


def _one_at_a_time(place: Node) -> Node:
    """In a test, "the cards in any hand" are counted hand by hand, and "the cards in all hands" as one."""
    if place[0] != "in" or place[2:] != ("the",):
        return place
    spread = (
        each
        for each in walk(place)
        if each[0] == "phrase" and each[1] != "card" and each[2] in ("all", "any")
    )
    return ("in", ("one", place[1])) if any(not holds(each, "among") for each in spread) else place


def _any_as_every(side: Any) -> Any:
    """To be "higher than any other" is to be higher than every one."""
    return replaced(
        side,
        lambda node: (
            None if node[0] != "phrase" else (*node[:2], "all", *node[3:]) if node[2] == "any" else node
        ),
    )


def other_than(player: Node, others: Any) -> Any:
    """In "the dealer has more than every other player", they are other than the dealer."""
    if player in (("you",), ("actor",)) or player[0] == "phrase":
        return others

    def change(node: Node) -> Node | None:
        if node[:2] != ("phrase", "player"):
            return None
        return tuple(("except", player) if each == ("other",) else each for each in node)

    return replaced(others, change)


def rounded_up(node: Node) -> Node:
    """The number or the action, with each division in it rounding up."""
    if not holds(node, "divide"):
        raise Refused("rounds where nothing is divided.", "leave that out")

    def change(part: Node) -> Node | None:
        return ("divide", *replaced(part[1:3], change), 1) if part[0] == "divide" else None

    found: Node = replaced(node, change)
    return found


class Phrases(Selections):
    def _of_each(self, subject: Node, test: Node) -> Node:
        """ "Any hand has 3 cards" tests the hands one at a time, where a count would take them as one."""
        jointly = ("jointly",) in subject[4:] or subject[2:3] == (("bare", "all"),)
        if jointly and any(each[0] == "exactly" and each[2] for each in walk(test)):
            remedy = 'write "... each have", or add their numbers with "plus"'
            raise Refused("could mean each of them, or all together.", remedy, "two-readings")
        several = (
            holds(test, "count", "exists", "sets", "against")
            and (found := self.resolved(subject))[0] == "phrase"
        )
        thing = self.one(found) if several and subject != ("that-column",) else subject
        return self.resolved(replaced(test, lambda node: thing if node == ("subject",) else None))

    def _against(self, one: Node, players: Node, test: Node) -> Node:
        """ "More cards than each opponent" is more than each, and not than all of them together."""
        players = other_than(one, players if test[1] == "==" else _any_as_every(players))
        stand_in = ("var", next(self.numbers), "player")
        found: Node = replaced(
            self.resolved(replaced(test, {("that-one",): stand_in}.get)),
            {stand_in: self.part("1", players)}.get,
        )
        return found

    def _left(self, test: Node) -> Node:
        """To have "1 life left" is to have no more."""
        is_exact = test[0] == "exactly" and isinstance(test[2], int) and test[2] > 0
        return self.resolved(("compare", "==", *test[1:]) if is_exact else test)

    def whole(self, cards: Node) -> tuple[Node, list[Node]]:
        """With the tests that "the top 2 cards" are both there."""
        found = self.counted(cards)
        if found[0] != "phrase" or found[2] != "all":
            raise Refused(
                "does not say which cards must be alike.", 'write "... has 2 cards of the same rank"'
            )
        return found, [("compare", "==", ("count", found), each[1]) for each in found[4:] if each[0] == "top"]

    def _all_alike(self, likeness: Node, cards: Node) -> Node:
        (found, tests), field = self.whole(cards), ("read", "card", likeness[1], EACH)
        values = ("different", field, found)
        if likeness[0] == "same":
            return ("and", *tests, ("compare", "<=", values, 1))
        if likeness[0] == "consecutive":
            spread = ("minus", ("extreme", field, found, 1), ("extreme", field, found, -1))
            tests.append(("compare", "==", ("plus", spread, 1), values))
        return ("and", *tests, ("compare", "==", values, ("count", found)))

    def _whole_set(self, name: str, cards: Node) -> Node:
        found = self.whole(cards)[0]
        return ("and", ("compare", "==", ("count", found), self.declared.sets[name]), ("sets", name, found))

    def counted(self, phrase: Node) -> Node:
        if phrase[0] == "phrase" and self.scope and not self.scope.acting:
            phrase = (*phrase[:4], *map(_one_at_a_time, phrase[4:]))
        if phrase[0] == "phrase" and phrase[3] and phrase[3][0] == "just" and holds(phrase[4:], "most"):
            # "The 2 cards with the highest rank" are those two, and not only the highest.
            filters = (("ordered", *each[1:]) if each[0] == "most" else each for each in phrase[4:])
            phrase = (
                *phrase[:2],
                "all",
                None,
                *sorted(filters, key=lambda each: each[0] == "ordered"),
                ("bottom", phrase[3][1]),
            )
        found: Node = uncounted(self.part("s", phrase))
        return self.somewhere(found) if found[0] == "phrase" else found

    def _compare(self, sign: str, *sides: Any) -> Node:
        measures = [each[1] if isinstance(each, tuple) and each[0] == "measured" else each for each in sides]
        ranked = [each for each in measures if self.is_combination(each)]
        if len({each[1:3] for each in ranked}) > 1:
            raise Refused(
                f"compares a {ranked[0][2]} with a {ranked[1][2]}, which are ranked apart.",
                'define one for all: "A pile\'s showing is the best combination of the cards in it:"',
            )
        if ranked and any(isinstance(each, int) for each in sides):
            raise Refused(
                f"compares a {ranked[0][2]} with a number.",
                f'name a line of its list, as in "... is at least "{self.lines_of(ranked[0])[0]}""',
            )
        left = measures[0]
        if isinstance(left, tuple) and left[:2] == ("read", "player"):
            sides = (sides[0], other_than(left[3], sides[1]))
        if sign not in ("==", "!="):
            sides = (sides[0], _any_as_every(sides[1]))
        if ranked[1:] and ranked[0][1] == "pile":
            sides = (("versus", ranked[0][2], ranked[0][3], ranked[1][3]), 0)
        return ("compare", sign, *map(self.value, sides))

    def lines_of(self, combination: Node) -> tuple[str, ...]:
        return self.declared.attributes[combination[1:3]].lines or ("",)

    def _is_line(self, sign: str, combination: Node, name: str | tuple[str, ...]) -> Node:
        """Several lines may have one name, as where a straight has two forms."""
        lines = self.lines_of(combination)
        wanted = stems(name) if isinstance(name, str) else name
        if not (found := [at for at, line in enumerate(lines, 1) if stems(line) == wanted]):
            raise Refused(f"names no line of the {combination[2]}.", f"use {listing(lines, 'or')}")
        line = ("line-of", *combination[1:])
        edge = found[-1] if sign in ("<=", ">") else found[0]
        return self.resolved(("one-of", line, *found) if sign == "==" else ("compare", sign, line, edge))

    def _line_worth(self, combination: Node) -> Node:
        return self.resolved(("worth-of", *combination[1:]))

    def _round_number(self) -> Node:
        if "rounds" not in self.program.loops:
            remedy = 'count them with "Play 3 rounds:", or test a number of your own, as in "the round is 2"'
            raise Refused('speaks of the round, but no line says "Play ... rounds".', remedy)
        return ("round-number",)

    def _either_number(self, condition: Node, one: int, other: int) -> Node:
        return ("cases", (self.value(condition), one), (None, other))

    def _count(self, phrase: Node) -> Node:
        return ("count", self.counted(phrase))

    def _of_kind(self, _quantity: str, counted: Node) -> Node:
        return self.resolved(counted)

    def _measured(self, measure: Node, word: str | None) -> Node:
        check_counting(measure, word)
        return self.resolved(measure)

    def _total(self, measure: Node, phrase: Node) -> Node:
        return ("total", self.part("e", measure), self.counted(phrase))

    def _different(self, measure: Node, phrase: Node) -> Node:
        return ("different", self.part("e", measure), self.counted(phrase))

    def _extreme(self, measure: Node, phrase: Node, sign: int) -> Node:
        return ("extreme", self.part("e", measure), self.counted(phrase), sign)

    def _rounded_up(self, number: Node) -> Node:
        return self.resolved(rounded_up(number))

    def _loosely_between(self, number: Node, low: Any, high: Any) -> Node:
        """ "Between 2 and 5" takes in both, but to lie between two cards is usually to match neither."""
        if isinstance(low, tuple) or isinstance(high, tuple):
            remedy = 'write "from ... to ..." to count them, or "strictly between" to leave them out'
            raise Refused('does not say whether "between" counts the two ends.', remedy, "two-readings")
        return self.resolved(("between", number, low, high))

    def _exactly(self, what: Node, number: int) -> Node:
        """To have 3 coins or 3 Hearts is to have at least 3, but to have 3 cards is to have just so many."""
        of_a_kind = what[0] == "count" and any(each[0] == "where" for each in what[1][4:])
        sign = "==" if what[0] != "read" else ">=" if not isinstance(number, int) or number > 0 else "<="
        sign = ">=" if of_a_kind and isinstance(number, int) and number > 1 else sign
        return self.resolved(("compare", sign, what, number))

    def _together_in(self, tests: Node) -> Node:
        """Three of a kind has a pair in it, so "a triple and a pair" would need no more cards."""
        sets = [each[1] for each in walk(tests) if each[0] == "sets"]
        likenesses = [self.program.definitions.get(("set", name), [(0, name)])[0][1] for name in sets]
        if len(set(likenesses)) < len(likenesses):
            remedy = f'list "1 {sets[0]} and 1 {sets[1]}" in a best combination, whose sets share no card'
            raise Refused(
                f"could count the same cards as a {sets[0]} and as a {sets[1]}.", remedy, "two-readings"
            )
        return self.resolved(tests)

    def _has_word(self, card: Node, word: Any) -> Node:
        fields = [
            name
            for (holder, name), one in self.declared.attributes.items()
            if holder == "card" and one.sort == "word"
        ]
        # Beside a contract called Trumps, "a trump" is still a card of the suit that is the trump.
        word = self.shared_word(word) or word
        value = word if isinstance(word, tuple) else ("word", word)
        return self.any_field(card, value, self.named_fields(fields, word) or fields)

    def shared_word(self, word: Any) -> Node | None:
        """The one of this name, if the word is declared as a value, but not as a card's."""
        of = {
            holder
            for (holder, _), one in self.declared.attributes.items()
            if isinstance(word, str) and stems(word) in map(stems, one.values)
        }
        for (holder, name), one in self.declared.attributes.items() if of and "card" not in of else ():
            if (holder, one.sort, stems(name)) == ("shared", "word", stems(word)):
                return ("read", "shared", name, None)
        return None

    def _has_number(self, card: Node, number: Any) -> Node:
        return self.any_field(card, number, [self.number_field(number)])

    def any_field(self, card: Node, value: Any, fields: list[str]) -> Node:
        one, wanted = self.part("1", card), self.value(value)
        return ("or", *(("compare", "==", ("read", "card", name, one), wanted) for name in fields))

    def _setting(self, title: str, setting: tuple[str, ...]) -> Node:
        option = self.declared.options[title]
        if (chosen := next((each for each in option.settings if stems(each) == setting), None)) is None:
            raise Refused(f"names no setting of {title}.", f"use {' or '.join(option.settings)}")
        return ("setting", title, chosen)

    def _member(self, thing: Node, among: Node) -> Node:
        one = self.part("1" if thing[0] in ("it", "its", "that", "they", "top-card") else "0", thing)
        return ("member", one, uncounted(self.part("m", among)))

    def _at(self, line: int, sentence: str, condition: Node) -> Any:
        """One of a list of conditions, whose error is put down to its own line."""
        try:
            return self.value(condition)
        except Refused as refused:
            self.program.problems.append(refused.at(line, sentence))
            return ("broken",)

    def _test(self, node: Node) -> Node:
        with self.scoped(scope := Scope(acting=False)):
            body = self.value(node)
        binders = [self.somewhere_if_any(binder) for binder in scope.binders]
        found = [one.sort for one in binders if one.how == "choice"] + [
            each[2][1] for each in walk(body) if each[0] == "found"
        ]
        self.frame.mention({sort for sort in found if sort in ("player", "team")})
        return ("quantified", tuple(binders), body) if binders else body

    def somewhere_if_any(self, binder: Binder) -> Binder:
        loose = binder.how != "fixed" and binder.sort == "card" and binder.source[2] != "the"
        return binder._replace(source=self.somewhere(binder.source)) if loose else binder

    def _can(self, player: Node, action: Node) -> Node:
        actor = self.part("1", player)
        with self.framed(replace(self.frame, known=set(self.frame.known), subject=True)):
            return ("can", actor, self.step(action))
