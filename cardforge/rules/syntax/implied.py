"""The names and sets that a sentence brings with it, and that need no declaring."""

import re
from dataclasses import replace
from typing import Any

from cardforge.rules.nodes import Node, holds
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.declared import Attribute, Declared, Verb
from cardforge.rules.syntax.lines import Line
from cardforge.rules.syntax.sentences import SentenceReader
from cardforge.rules.syntax.verb_forms import OWN
from cardforge.rules.syntax.vocabulary import named
from cardforge.rules.syntax.words import in_digits, stems

_NAMING = re.compile(
    r"(?i)\b(?:choose|pick|name|select|declare|call)s? (.+?) (?:as|to be) (the|your|their) ([^,.]+?)"
    r"(?=[,.]| then | and |$)"
)
_BECOMING = re.compile(r"(?i)(?:^|, |then )([^,]+?) becomes? (the) ([^,.']+?)(?=[,.]| then | and |$)")
_CALLING = re.compile(r"(?i)\bcall (it|that \w+|the .+?) (the) ([^,.']+?)(?=[,.]| then | and |$)")
_LIKENESS = r"(?:the same|different|consecutive) \w+\b"
#: At each word: what comes before it, the word, and what a set of that many would be made of.
_COUNTED = re.compile(
    r"(?i)(\b(?:to|or|than|most) )?\b(?=(\w+) (of a kind|"
    rf"(?:[\w-]+ ){{1,3}}?(?:of|with) {_LIKENESS}(?:(?:,| and|, and| with) {_LIKENESS})*+(?! as)))\w+"
)


def namings(text: str) -> list[tuple[str, str, str]]:
    """Each is what is named, "the" or "your", and the name."""
    return [found for pattern in (_NAMING, _BECOMING, _CALLING) for found in pattern.findall(text)]


def name_slots(verb: Verb, reader: SentenceReader) -> Verb:
    """A slot's kind of card is a type or a name, unless the game has it as a suit, a state or a term."""
    slots = []
    for slot in verb.slots:
        found = reader.readings(slot.noun, "kind")[1] if slot.noun else []
        if slot.noun and not found and reader.readings(slot.noun, "set", "comparable")[1]:
            remedy = 'write "(a card)" or "(a number)", or choose it before the verb is used'
            raise Refused(
                f"has a slot for a {slot.noun}, but a slot takes one card, pile, player or number.", remedy
            )
        if found and (found[0].value[1:] or not holds(found[0].value, "noun")):
            slot = replace(slot, noun=None, filters=found[0].value)
        elif slot.noun:
            reader.own.add([named("noun", slot.noun, " ".join(stems(slot.noun)))])
        slots.append(slot)
    return replace(verb, slots=tuple(slots))


def name_sets(line: Line, reader: SentenceReader) -> None:
    """ "3 Hearts of consecutive ranks" and "four of a kind" are sets."""
    declared = reader.declared
    for ranged, count, members in _COUNTED.findall(re.sub('".*?"', "", line.bare)):
        name, size = f"{count} {members}", in_digits(count)
        members = "cards of the same rank" if members.lower() == "of a kind" else members
        new = stems(name) not in map(stems, declared.sets) and re.fullmatch("[2-9]|1[0-3]", size)
        if new and not ranged and len(reader.readings(members, "members")[1]) == 1:
            declared.sets[name] = int(size)
            declared.deferred.append((("set", name), line, members))
            reader.own.add([named("set", name), named("counted_set", name, cost=OWN)])


def name_choices(text: str, reader: SentenceReader, line: int) -> None:
    """ "Choose a player as the target" needs no declaration of the target."""
    declared = reader.declared
    for chosen, whose, name in namings(text):
        holder = "shared" if whose.lower() == "the" else "player"
        taken = reader.readings(f"{whose} {name}", "place", "pile", "card", "atom", "word", "player")[1]
        # "The played card" is a pronoun only until it is made a name.
        if any(each.value not in (("that",), ("chosen-card",)) for each in taken) or len(stems(name)) > 3:
            continue
        found = reader.readings(chosen, "choice", "word")[1]
        if found and (sort := _sort_of_choice(found[0].value, found[0], declared)):
            declared.attributes[holder, name] = Attribute(sort, "stored", line)
            reader.own.add([named(f"{holder}_{sort}", name)])


def _sort_of_choice(choice: Node, item: Any, declared: Declared) -> str | None:
    sorts = {"<cards>": "card", "<players>": "player", "<pile>": "pile"}
    if choice[0] == "values":
        return declared.attributes["card", choice[1]].sort
    if item.symbol == "<word>" or (choice[0] == "listed" and holds(choice, "word")):
        return "word"
    return (
        "number"
        if choice[0] in ("numbers", "listed")
        else sorts.get(item.parts[0].symbol)
        if len(item.parts) == 1
        else None
    )
