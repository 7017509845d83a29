"""The text of one ability, which may have a name, a reminder and several sentences, to its meanings."""

import re
from collections.abc import Sequence

from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.abilities.keywords import MARKS
from cardforge.rules.syntax.abilities.shorthand import spelt_out
from cardforge.rules.syntax.abilities.wordings import HOLES, wording_forms
from cardforge.rules.syntax.grammar import forms_in
from cardforge.rules.syntax.lines import sentences
from cardforge.rules.syntax.sentences import SentenceReader
from cardforge.rules.syntax.words import straight, words_of

_PRONOUNS = ("it", "its", "that", "they", "their", "those")
#: "Thorns — When ...", "Thorns: When ..." and "Thorns. (When ...)".
_NAMED = re.compile(r"([^\W\d][\w' ]{1,30}?)(?: \d+)?(?: ?— ?| - |\.? \((?=[^()]+\)\.?$)|(: ))(.+?)\.?\)?\.?")
_CRY = re.compile(r"(?:^|(?<=[.:!] ))[^\W\d]+(?:[ -][^\W\d]+)?! ?")
_ATTACHING = re.compile(r"(?i)\battach (?:this \w*|to\b)")
#: A pronoun comes before any "this", so the sentence is about what the one before it named.
_GOES_ON = re.compile(r"(?i)(?:(?!\bthis\b).)*\b(?:its?|that|they|their|those|you do)\b")
_SAYS_WHEN = re.compile(
    r"(?i)^(?:when|whenever|at|after|before|if|play|in response)\b|\b(?:while|as long as|attached)\b"
)
#: Names that say only what the sentence after them says too.
_PLAIN_NAMES = ("response", "reaction", "passive", "trigger", "ongoing", "scoring", "interrupt", "forced")


class AbilityReader:
    def __init__(self, rules: SentenceReader) -> None:
        self.reader = SentenceReader(rules.declared, [*rules.grammars, forms_in("idioms")], rules.deck, HOLES)

    def add_wording(self, left: str, right: str) -> None:
        """Later wordings may use it."""
        self.reader.own.add(list(wording_forms(self.reader, left, right)))

    def read(self, text: str, is_played: bool = False, on_a_card: bool = False) -> list[Node]:
        """A sentence with no timing of its own goes on from the one before it.

        On a card that `is_played` for its effect, "Score 2" is a step. On another it may be a rule.
        """
        found: list[Node] = []
        self.reader.explainer.on_cards = on_a_card
        text = _CRY.sub(self.unless_known, MARKS.sub("", straight(text)).strip())
        parts = sentences(self.without_name(text.replace("! ", ". ").strip(), is_played))
        for at, sentence in enumerate(parts):
            try:
                self.add_sentence(found, sentence, is_played, bool(_ATTACHING.search(" ".join(parts[:at]))))
            except Refused as refused:
                which = f'has the sentence "{sentence}", which ' * (len(parts) > 1)
                remedy = self.about_its_name(text) if not at else None
                raise Refused(which + refused.why, remedy or refused.help, refused.code) from None
        return found

    def about_its_name(self, text: str) -> str | None:
        found, known = _NAMED.fullmatch(text), self.reader.explainer.known()
        if not found or not found[2] or self.without_name(text) != text or len(found[1].split()) > 3:
            return None
        if all(word.stem in known for word in words_of(found[1])):
            return None
        name = found[1]
        return f'if "{name}" is only a name, write "{name} — ..."; if it is a keyword, add it to the glossary'

    def unless_known(self, cry: re.Match[str]) -> str:
        """ "Ouch!" is no rule."""
        known = self.reader.explainer.known()
        return cry[0] if any(word.stem in known for word in words_of(cry[0].rstrip("! "))) else ""

    def without_name(self, text: str, is_played: bool = False) -> str:
        """A name that the game does not know adds nothing, unless it could stand for a timing.

        A card that is played for its effect has its timing already.
        """
        found = _NAMED.fullmatch(text)
        if not found or len(found[1].split()) > 3:
            return text
        name, rest, known = found[1], found[3], self.reader.explainer.known()
        rest += ")" * (rest.count("(") > rest.count(")")) + "."
        plain = name.lower() in _PLAIN_NAMES
        if not plain and all(word.stem in known for word in words_of(name)):
            return text
        timed = is_played or _SAYS_WHEN.search(rest) or self.reader.readings(sentences(rest)[0], "timed")[1]
        return rest if timed or not found[2] or plain else text

    def add_sentence(self, found: list[Node], sentence: str, is_played: bool, attached: bool) -> None:
        """What follows "Attach this to ..." holds while it is `attached`, and is no further step."""
        last = found[-1] if found else ("",)
        going_on = last[0] == "timed" or (last[0] == "limited" and last[2][0] == "timed")
        going_on &= not attached
        symbols = ["timing"] * (not found) + ["restriction"]
        symbols += ["line", "ability"] if going_on or is_played else ["rule", "ability"]
        if is_played and not going_on:
            symbols.insert(-2, "timed")
        symbol, meaning = self.meaning(sentence, symbols)
        unsaid = symbol == "line" and any(each[:2] == ("lasting", "unsaid") for each in walk(meaning))
        if unsaid and not (going_on and (_GOES_ON.match(sentence) or not _body(last))):
            # It is no step, but stands beside the steps.
            symbol, meaning = self.meaning(sentence, ["ability"])
        meaning = _with_subjects(meaning, sentence)
        if symbol == "timing":
            found.append(("timed", meaning, ()))
        elif symbol == "restriction":
            self.restrict(found, meaning)
        elif symbol == "line" and going_on:
            found[-1] = _with_body(last, (*_body(last), meaning))
        elif (
            going_on
            and meaning[0] == "timed"
            and holds(meaning[1], *_PRONOUNS)
            and holds(last, "phrase", "top-card")
        ):
            raise Refused("waits for something to happen to an earlier sentence's card.", "test it at once")
        else:
            found.append(("timed", None, (meaning,)) if symbol == "line" else meaning)

    def restrict(self, found: list[Node], restriction: Node) -> None:
        if restriction[0] == "limited" and found:
            found[-1] = (*restriction, found[-1])
        elif restriction[0] == "limited":
            raise Refused("says how often, before saying what.", "put it last")
        elif found and found[-1][0] == "timed":
            found[-1] = _with_body(found[-1], (restriction, *found[-1][2]))
        else:
            found.append(("timed", ("on-turn",), (restriction,)))

    def meaning(self, sentence: str, symbols: Sequence[str]) -> tuple[str, Node]:
        readable = (each for each in spelt_out(sentence) if self.reader.readings(each, *symbols)[1])
        return self.reader.read_as(next(readable, sentence), *symbols)


def _with_subjects(meaning: Node, sentence: str) -> Node:
    """Notes on a trigger what only the order of its words shows: who does it, and whether "it" then acts."""
    own = bool(re.match(r"(?i)[^,]*?\b(?:when|whenever|if|after|time) (?:the )?(?:this|\w+ed) ", sentence))
    acts = re.search(r"(?i)(?:, |then |and )its? (\w+)", sentence)
    order = ("order", own, acts[1].lower() if acts else "")
    found: Node = replaced(
        meaning, lambda node: (*node, order) if node[0] == "event" and len(node) == 3 and acts else None
    )
    return found


def _body(node: Node) -> Node:
    return _body(node[2]) if node[0] == "limited" else tuple(node[2])


def _with_body(node: Node, body: Node) -> Node:
    return (*node[:2], _with_body(node[2], body) if node[0] == "limited" else body)
