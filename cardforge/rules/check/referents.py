"""Finds the cards and players that a sentence names, since a reader may take a later pronoun for one of them.

A pronoun means what a step last moved or chose. Where something else has been named since, it is made to mean
that if nothing else could be meant, and is refused otherwise.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from cardforge.rules.check.idioms.standing import THOSE
from cardforge.rules.check.passages.each_player import is_each_player
from cardforge.rules.check.phrases.conditions import Phrases, other_than
from cardforge.rules.check.program import Step
from cardforge.rules.nodes import YOURSELF, Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.words import stems

_CARD_PRONOUNS = ("it", "its", "that", "verbs-card", "chosen-card")
_PLAYER_PRONOUNS = ("they", "their")
_PLAYER_WORDS = ("player", "opponent", "partner", "owner", "neighbour")
_ONESELF = ("you", "actor", "current", "nobody", "subject", "each")
#: These speak of how many there are, or of whether there is one, and not of any one of them.
_TALLIES = ("count", "total", "extreme", "different", "sets", "exists", "found", "chance")


def _outermost(node: Any, wanted: Callable[[Node], bool], within_tallies: bool = False) -> Iterator[Node]:
    if not isinstance(node, tuple) or not node or (node[0] in _TALLIES and not within_tallies):
        return
    if node[0] in _TALLIES and any(each[:2] == ("phrase", "player") for each in walk(node)):
        return
    if isinstance(node[0], str) and wanted(node):
        yield node
    else:
        for part in node:
            yield from _outermost(part, wanted, within_tallies)


def _finds_a_card(node: Any) -> bool:
    """As "you have a king" does, and "you have no king" does not."""
    if not isinstance(node, tuple) or node[:1] == ("not",):
        return False
    if node[:3] in (("phrase", "card", "a"), ("phrase", "card", "any")):
        return True
    if node[:2] == ("compare", ">") and node[3] == 0 and isinstance(node[2], tuple):
        return node[2][0] in ("count", "sets") and node[2][-1][:2] == ("phrase", "card")
    if node[:1] == ("exists",):
        return bool(node[1][:2] == ("phrase", "card"))
    return node[:1] not in (("phrase",), ("can",)) and any(map(_finds_a_card, node))


def _kinds_of_it(condition: Any) -> set[str]:
    if not isinstance(condition, tuple):
        return set()
    if condition[0] in ("test", "and"):
        return set().union(*map(_kinds_of_it, condition[1:]))
    tests = (
        [each[1] for each in condition[2][4:] if each[0] == "where"]
        if condition[:2] == ("member", ("it",))
        else []
    )
    return {test[2] for test in tests if test[0] == "noun" and not test[3:]}


def _unclear(what: str, remedy: str) -> Refused:
    return Refused(f"has {what}.", remedy, "two-readings")


_OTHER_THAN_WHOM = _unclear(
    '"other", and does not say other than whom', 'write "each player other than ...", or "each opponent"'
)
_IT_OR_THE_NEW_CARD = _unclear(
    '"it", which could be the last step\'s card or the one that this block is about',
    'write "that card" for the last step\'s; or put this step first, or under "Otherwise"',
)
_WHICH_AMOUNT = _unclear(
    '"that much" or "that many", which could be the last amount or an earlier one',
    'write "that number" only for what was chosen or rolled, and else name the amount, as in "their bid"',
)


def _rest_after(action: Node) -> Node | None:
    if holds(action, "those"):
        return THOSE
    if action[0] != "deal" or action[1][0] != "phrase":
        return None
    source = next(
        (each for each in action[1][4:] if each[0] == "in"), ("in", ("usual-pile", "draw", ("actor",)))
    )
    return None if holds(source, "phrase") else ("phrase", "card", "all", None, source)


def _fetches_a_card(step: Step) -> bool:
    """As "draw a card" does, where "put it on the top card" does not."""
    return step.action[0] in ("move", "call", "show", "chosen") and not holds(tuple(step), "it", "read")


def _several_may_meet() -> dict[str, Refused]:
    remedy = 'say which card, as in "discard a Heart from your hand", or choose it first'
    refused = _unclear('"it" or "that card" after a condition that several cards may meet', remedy)
    return {"card": refused, "it": refused, "cards": refused}


def _is_several(things: Node | None) -> bool:
    """Whether a checked phrase is each of many, and not the one with the most."""
    if not things or things[0] != "phrase" or things[2] != "all":
        return False
    return not holds(things[4:], "most", "roll-off") and ("top", 1) not in things[4:]


class Referents:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        #: What the steps of the last If and its Otherwise branches have made unclear.
        self.by_branches: dict[str, Refused] = {}

    def sort_of(self, node: Node) -> str:
        """Of a parsed node."""
        if node[0] == "read":
            return self.phrases.sort_of(node) if node[1:3] in self.phrases.declared.attributes else ""
        if node[0] in ("their", "opponent", "next-such"):
            return "player"
        return "card" if node[0] in ("its", "chosen-card") else self.phrases.sort_of(node)

    def named(self, node: Any, sort: str) -> list[Node]:
        """With the pronouns, in order, but for you and for what is yet to be chosen or found."""
        found = _outermost(node, lambda each: self.sort_of(each) == sort, sort == "player")
        return [
            each
            for each in found
            if each[0] not in _ONESELF
            and not (each[0] == "phrase" and each[2] in ("a", "any", "another", "no"))
        ]

    def about_a_player(self, condition: Any, body: tuple[Node, ...]) -> Any:
        """In "If the dealer's score is 0, they lose", they are the dealer."""
        players, known = self.named(condition, "player"), self.phrases.frame.known
        others = {each for each in players if each[0] not in _PLAYER_PRONOUNS}
        if len(others) != 1 or players[0] not in others or players[0][0] == "phrase":
            return condition
        later = next(
            _outermost(body, lambda each: self.sort_of(each) == "player" and each[0] not in _ONESELF), ("",)
        )
        spoken_of = any(each[0] in _PLAYER_PRONOUNS for each in players)
        the_rest = later[0] == "phrase" and ("other",) in later[4:] and "you" not in known
        if not spoken_of and not the_rest and later[0] not in _PLAYER_PRONOUNS:
            return condition
        if spoken_of and "you" in known:
            raise _unclear('a "their" that could be more than one player\'s', "name the player")
        self.phrases.frame.mention({"player"})
        return ("about-player", players[0], condition)

    def about_a_card(self, condition: Any) -> Any:
        """In "If the top card of the deck is a Heart, take it", it is that card, if there was none before."""
        cards, frame = set(self.named(condition, "card")), self.phrases.frame
        if len(cards) != 1 or _finds_a_card(condition) or (card := cards.pop())[0] in ("phrase", "this"):
            return condition
        earlier = "card" in frame.known and not frame.left_many_cards
        if card[0] in _CARD_PRONOUNS or earlier or "it" in frame.known or frame.it_is_this:
            return condition
        frame.mention({"card"})
        return ("about-card", card, condition)

    @contextmanager
    def under(self, condition: Any) -> Iterator[None]:
        """For checking the steps that a condition governs."""
        frame, passing = self.phrases.frame, self.after_condition(condition)
        if holds(condition, "count", "size") and not holds(condition, "those", "that-number"):
            remedy = 'write "that number" for what was chosen or rolled, or "the number of ..."'
            passing["amount"] = _unclear('"that many" after a condition that counts something else', remedy)
        before = frame.it_is
        frame.it_is |= _kinds_of_it(condition) if "it" in frame.known else set()
        try:
            with self.passing(passing):
                yield
        finally:
            frame.it_is = before

    @contextmanager
    def branch(self) -> Iterator[None]:
        before = dict(self.phrases.frame.unclear)
        yield
        self.by_branches = {
            sort: why for sort, why in self.phrases.frame.unclear.items() if sort not in before
        }

    @contextmanager
    def after_branches(self, otherwise: bool) -> Iterator[None]:
        """What one branch of an If has made unclear is still clear in the next."""
        frame, earlier = self.phrases.frame, self.by_branches if otherwise else {}
        frame.unclear = {sort: why for sort, why in frame.unclear.items() if sort not in earlier}
        try:
            yield
        finally:
            frame.unclear, self.by_branches = earlier | frame.unclear, earlier | self.by_branches

    @contextmanager
    def passing(self, passing: dict[str, Refused]) -> Iterator[None]:
        frame = self.phrases.frame
        before = dict(frame.unclear)
        frame.unclear |= passing
        try:
            yield
        finally:
            for sort in [sort for sort, why in passing.items() if frame.unclear.get(sort) is why]:
                del frame.unclear[sort]
                frame.unclear |= {sort: before[sort]} if sort in before else {}

    def after_condition(self, condition: Any) -> dict[str, Refused]:
        """Gives what is unclear only in the steps that the condition governs."""
        if holds(condition, "about-player", "found") or not self.after_naming(condition):
            return self.cards_after(condition)
        remedy = 'write "each opponent", or "each player except" and the player'
        other = _unclear('"other", which could leave out the condition\'s player or someone else', remedy)
        return {"other than": other, **self.cards_after(condition)}

    def cards_after(self, condition: Any) -> dict[str, Refused]:
        counts_cards = any(each[:2] == ("phrase", "card") or each[0] == "empty" for each in walk(condition))
        if counts_cards and not holds(condition, "those", *_CARD_PRONOUNS):
            refused = _unclear(
                '"them" or "those cards", which could be the condition\'s cards or earlier ones',
                'name them, as in "every Heart in your hand"',
            )
            return {"cards": refused} | self.card_after(condition)
        return self.card_after(condition)

    def card_after(self, condition: Any) -> dict[str, Refused]:
        first = next(iter(self.named(condition, "card")), ("",))
        if _finds_a_card(condition) and first[0] not in _CARD_PRONOUNS:
            return _several_may_meet()
        if not first[0] and any(each[0] == "not" and holds(each, "empty") for each in walk(condition)):
            return self.after_own_pile(condition)
        if first[0] in ("", "this", *_CARD_PRONOUNS) or holds(condition, "about-card"):
            return {}
        remedy = 'name the card in full; to give one a name, write "Choose a card ... as the pick."'
        refused = _unclear(
            '"it" or "that card", which could be the condition\'s card or an earlier one', remedy
        )
        self.phrases.frame.unclear["card"] = refused
        return {"it": refused} if first[0] in ("top-card", "bottom-card") else {}

    def after_own_pile(self, node: Node) -> dict[str, Refused]:
        """In "shuffle your hand and reveal it", it is the hand."""
        if not any(each[0] == "pile" and (any(each[2:]) or holds(node, "empty")) for each in walk(node)):
            return {}
        return {
            "card": _unclear('"it", which could be the pile or an earlier card', "name the one that is meant")
        }

    def after_subject(self, subject: Node | None, since: int) -> None:
        if _is_several(subject):
            self.after_each_player(since)
        if subject and subject[0] == "phrase" and subject[2] == "all" and not holds(subject, "roll-off"):
            self.phrases.frame.unclear["others"] = _unclear(
                '"other" after a step that several players may take, as in a tie',
                'mark them first, as in "... becomes safe", and write "Each player who is not safe ..."',
            )

    def after_loop(self) -> None:
        self.phrases.frame.unclear.setdefault("others", _OTHER_THAN_WHOM)

    def check_two_players(self, node: Node) -> None:
        """Under "Each opponent:", "They pay you" and "Pay you" would have each pay themselves."""
        subjects = {each[1] for each in walk(node) if each[0] == "step"} - set(YOURSELF)
        given = any(
            (each[0] == "pay" and each[2][3:] == (("actor",),) and each[3] == (*each[2][:3], ("you",)))
            or (each[0] == "move" and each[2] == ("usual-pile", "hand", ("you",)))
            for each in walk(node)
        )
        only_pronouns = not any(each[:2] == ("phrase", "player") for each in walk(node)) and all(
            each[0] in _PLAYER_PRONOUNS for each in self.named(node, "player")
        )
        both = holds(node, *_PLAYER_PRONOUNS) and (
            holds(node, "you") or (holds(node, "actor") and not subjects)
        )
        if (given and not subjects) or (self.phrases.frame.they_is_you and only_pronouns and both):
            remedy = 'write "For each opponent:", under which you are still you; or give the step its subject'
            raise _unclear('one player on both sides, since "you" is whoever this block is for', remedy)

    def other_than_named(self, subject: Node, action: Node) -> Node:
        """In "each other player pays the dealer", a reader leaves out the dealer, if it is nobody's turn."""
        named = {each for each in self.named(action, "player") if each[0] == "read"}
        if not is_each_player(subject) or ("other",) not in subject[4:] or not named:
            return subject
        if self.phrases.frame.has_you or len(named) > 1:
            raise _OTHER_THAN_WHOM
        found: Node = other_than(named.pop(), subject)
        return found

    def after_naming(self, node: Any) -> bool:
        """Gives whether another player was named."""
        players = self.named(node, "player")
        if named := bool(players and players[0][0] not in _PLAYER_PRONOUNS and ("they",) not in players):
            self.phrases.frame.unclear["player"] = _unclear(
                '"they", "their" or "that player", which could be the player just named or an earlier one',
                'name the player in full, or write "you" or "your"',
            )
        return named

    def check_trailing(self, condition: Any, line: Node) -> None:
        """The "if" of "each opponent draws if their hand is empty" is tested once, not for each opponent."""
        if line[1][1] not in (None, ("you",), ("they",)) and holds(condition, *_PLAYER_PRONOUNS):
            remedy = 'write "Each player who ...", or put the condition first and name the player in it'
            raise _unclear('"they" or "their" in a condition that comes after the step', remedy)

    def with_subjects(self, steps: tuple[Node, ...]) -> AbstractContextManager[None]:
        """In "each player who has a Heart discards it", it is their Heart."""
        subjects = [each[1] for each in walk(steps) if each[0] == "step" and each[1]]
        found = [each for subject in subjects for each in subject[4:] if _finds_a_card(each)]
        measured = holds(tuple(subjects), "most", "compare", "exactly")
        return self.passing(
            (_several_may_meet() if found else {}) | ({"amount": _WHICH_AMOUNT} if measured else {})
        )

    def with_their_named(self, action: Node, sentence: str) -> Node:
        """In "pay the dealer 1 coin for each card in their hand", the hand is the dealer's."""
        others = tuple(dict.fromkeys(each for each in self.named(action, "player") if each != ("their",)))
        if not holds(action, "their") or holds(others, "their"):
            return action
        attributes = self.phrases.declared.attributes
        roles = (name for (_, name), one in attributes.items() if one.sort == "player")
        clause = re.split(r",| then ", re.split(r"(?i)\btheir\b", sentence)[0])[-1]
        just_named = {stems(word)[-1] for word in (*_PLAYER_WORDS, *roles)} & set(stems(clause))
        if len(others) == 1 and just_named and not holds(others, "phrase"):
            named: Node = replaced(action, {("their",): others[0]}.get)
            return named
        self.after_naming(others)
        return action

    def after_step(self, step: Step) -> None:
        frame, mentions = self.phrases.frame, dict(step.mentions)
        frame.mention(set(mentions))
        if frame.unclear.get("it") is _IT_OR_THE_NEW_CARD:
            del frame.unclear["it"]
        every = any(one.var == mentions.get("card") and _is_several(one.source) for one in step.after)
        if (
            "it" in frame.known
            and not (frame.subject or every)
            and "card" in mentions
            and _fetches_a_card(step)
        ):
            frame.unclear["it"] = _IT_OR_THE_NEW_CARD
        if "card" in mentions and (step.action[0] == "chosen" or frame.chose_card):
            frame.chose_card = step.action[0] == "chosen" or holds(tuple(step), "mentioned")
        if "number" in mentions and "number" in frame.slots:
            frame.unclear["number"] = _unclear(
                '"that number", which could be the verb\'s or the one just chosen',
                'name the verb\'s, as in "(a number, the stake)"',
            )
        if "pile" in mentions and "pile" in frame.slots:
            frame.unclear["latest pile"] = _unclear(
                '"that ...", which could be the pile just chosen or the one that this block is about',
                'write "the pile" for this block\'s, or "Choose ... as the target" and then "the target"',
            )
        frame.chose_player |= "player" in mentions
        amount = (
            step.action[0] in ("add", "subtract", "spend", "pay", "pay-in-full") and "number" not in mentions
        )
        if amount and not holds(tuple(step), "that-number"):
            frame.unclear["amount"] = _WHICH_AMOUNT
        if step.action[0] == "shuffle":
            frame.unclear |= self.after_own_pile(tuple(step))
            frame.unclear["cards"] = _unclear('"them" or "those cards" after a shuffle', "name their pile")
        if every or (step.action[0] == "deal" and "card" not in mentions):
            frame.left_many_cards = True
            frame.unclear["card"] = _unclear(
                '"it" or "that card" after a step with many cards',
                'write "those cards", or name the card in full',
            )

    def after_sentence_part(self, written: Node, step: Step, is_partial: bool) -> None:
        """`written` is the action as parsed. It `is_partial` if the step is one of several like it."""
        frame, mentions = self.phrases.frame, dict(step.mentions)
        several = step.how_many or any(one.how == "all" for one in step.after) or step.action[0] == "call"
        if "cards" in mentions and not holds(written, "the-rest"):
            frame.rest = _rest_after(written)
        if "number" in mentions or (several and "cards" in mentions and not is_partial):
            frame.counts_cards = "number" not in mentions
            frame.unclear.pop("amount", None)
        elif frame.counts_cards or step.action[0] == "assign":
            frame.unclear["amount"] = _WHICH_AMOUNT
        if is_partial and "cards" in mentions:
            frame.unclear["cards"] = _unclear('"those cards" after several steps', "name the cards")

    def after_each_player(self, since: int) -> None:
        """Each had a card or a number of their own, so no one of them is "that" one."""
        frame = self.phrases.frame
        for sort in frame.mentioned[since:]:
            frame.unclear[sort] = _unclear(
                '"it", "they", "that" or "those" for something of which each player had their own',
                'write it under an "Each player:" line, where "you" and "your" are each of them',
            )
