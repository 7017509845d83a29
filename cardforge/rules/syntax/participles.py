"""Which card "the drawn card" or "the played card" is, by the words that come before it."""

import re

from cardforge.rules.problems import Refused
from cardforge.rules.syntax.declared import Declared, Verb
from cardforge.rules.syntax.words import participles

_NAMED = re.compile(r"(?i)\bthe (\w+) card\b")
_DOING = re.compile(
    r"(?i)\b(draw|discard|play|reveal)s?"
    r"(?= (?!pile|rounds?\b|from|until|it\b|that card|the \w+(?:ed|n) card|$))"
    r"(?<!the discards)"
    r"|\b(take|flip|turn|move)s?(?= (?:over |up )?(?:an?|another|the top|\d+) (?:[\w-]+ )?cards?\b)"
)


class Participles:
    """For the sentences of one verb or section, in order."""

    def __init__(self, declared: Declared, verb: Verb | None = None) -> None:
        self.declared = declared
        has_card = verb and any(slot.sort == "card" and not slot.name for slot in verb.slots)
        self.own = participles(verb.words[0].split()[0]) if verb and has_card else []
        self.before = ""

    def resolved(self, sentence: str) -> str:
        found = _NAMED.sub(self.meant, sentence)
        self.before += f" {sentence}"
        return found

    def meant(self, named: re.Match[str]) -> str:
        word = named[1].lower()
        if any(
            name.lower() in (word, f"{word} card")
            for holder, name in self.declared.attributes
            if holder == "shared"
        ):
            return named[0]
        if word in self.own:
            return "the verb's card"
        verbs = _DOING.findall(f"{self.before} {named.string[: named.start()]}")
        done = [participles("".join(verb)) for verb in verbs]
        if any(word in each for each in done) and word not in done[-1]:
            remedy = 'put this before that step, or name the card with "Choose a card ... as the pick."'
            raise Refused(f'speaks of "{named[0]}" after another was {done[-1][0]}.', remedy, "two-readings")
        return named[0]
