"""The sentences of Cards, Table and Terms. The first form that fits is taken."""

import re
from collections.abc import Callable
from itertools import product

from cardforge.model import limits
from cardforge.model.findings import nearest
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.declared import (
    Attribute,
    Declared,
    PileKind,
    Relation,
)
from cardforge.rules.syntax.declaring.names import NUMBER, Names, listed
from cardforge.rules.syntax.words import in_digits, stems

_FIRST_VALUE = re.compile(r"(?i),? (?:starting|beginning|(?:that|which) starts) (?:at|as|with) (.+)")
_WORD_CASE = re.compile(r"(?i)(?:otherwise,? )?(\w+)(?:,? if |$)")
_NOT_A_HAND = (
    "has a best combination that is no player's or pile's.",
    'write "A pile\'s showing is the best combination of the cards in it:", and compare piles by it',
)

Handler = Callable[[Names, re.Match[str]], None]
_FORMS: list[tuple[re.Pattern[str], str, Handler]] = []


def _form(pattern: str, example: str) -> Callable[[Handler], Handler]:
    def add(handler: Handler) -> Handler:
        _FORMS.append((re.compile(pattern, re.IGNORECASE), example, handler))
        return handler

    return add


def declare(reader: Names, text: str) -> None:
    piles = [*map(stems, (*reader.declared.piles, *reader.declared.groups))]
    text = re.sub(r"(?i)^\((an? [\w ]+)\)(?=[^(]*$)", r"\1", text)
    if about := re.match(r"(?i)(an?|each) ([\w ]+?)('s | is (?:an? )?\w+ if )", text):
        holders = dict.fromkeys(map(stems, reader.declared.types), "card")
        holders |= dict.fromkeys(piles, "pile")
        text = f"A {holders.get(stems(about[2]), about[2])}{text[about.end(2) :]}"
    about = re.match(r"(?i)(?:an?|each|every) ([\w ]+?)( may be | can be | has )", text)
    if about and stems(about[1]) in piles:
        text = f"Each pile{text[about.end(1) :]}"
    text = re.sub(
        r"(?i)(?<=\()an? ([\w ]+)", lambda slot: "a pile" if stems(slot[1]) in piles else slot[0], text
    )
    for pattern, _, handler in _FORMS:
        if found := pattern.fullmatch(text):
            handler(reader, found)
            return
    if text.startswith("("):
        remedy = 'write it like "(A card) fits (a pile) if ...", with a card, a player or a pile first'
        raise Refused("relates two things in a way that a term cannot.", remedy, "unread-rule")
    if re.match(r"(?i)an? [\w ]+ is (?:an? [\w ]+ (?:and|or) an? |a set of)", text):
        remedy = (
            'declare one size of one sort at a time, as in "A pair is a set of 2 cards of the same rank."'
        )
        raise Refused("is a set that is made of others, or has no one size.", remedy, "unread-rule")
    close = nearest(text, [example for _, example, _ in _FORMS], 0)
    raise Refused("declares nothing that cardforge knows.", f'the nearest form is "{close}"', "unread-rule")


def _without_a_start(states: str) -> list[str]:
    if re.search(r"(?i)\b(?:start|begin)(?:s|n?ing)? |\bat (?:first|the start)\b", states):
        remedy = 'every state starts off; set it under Play, as in "Each player becomes awake."'
        raise Refused("gives a state a first value.", remedy)
    return listed(states)


def _sort_defined(text: str, declared: Declared) -> str:
    field = re.match(r"(?i)the (\w+) of |the [\w ]+'s (\w+)$", text)
    known = declared.attributes.get(("card", (field[1] or field[2]).lower())) if field else None
    if known and known.sort == "word":
        return "word"
    found = re.match(
        r"(?i)(?:the|its) (?:(?!of )\w+ ){0,2}?(?:(player|opponent|owner)|card)\b"
        r"(?!'s|.*'s (?!left|right)\w+$)",
        text,
    )
    return "number" if not found else "player" if found[1] else "card"


@_form(
    r"the (?:card )?types (?:of cards? )?are:? (.+)|the (?:only )?type is (.+)",
    "The types are Creature and Spell.",
)
def _types(reader: Names, found: re.Match[str]) -> None:
    reader.declared.types |= dict.fromkeys(listed(found[1] or found[2]), reader.line.number)


@_form(r"the deck has (?:a card|cards) (?:named|called) (.+)", "The deck has cards named Penny and Castle.")
def _names(reader: Names, found: re.Match[str]) -> None:
    reader.declared.names |= dict.fromkeys(listed(found[1]), reader.line.number)


@_form(r"each player brings (?:a|their own) deck", "Each player brings a deck.")
def _brings(reader: Names, found: re.Match[str]) -> None:
    reader.declared.brings_decks = True
    reader.declared.piles.setdefault("deck", PileKind("nobody", reader.line.number, owned=True))


@_form(
    r"(?:there are|(?:the )?players (?:form|play in|are in|play as)) (\w+) teams"
    r"(?:,? (?:of \w+|(?:with )?partners .*))*",
    "The players form 2 teams.",
)
def _teams(reader: Names, found: re.Match[str]) -> None:
    if not re.fullmatch("[2-6]", count := in_digits(found[1])):
        raise Refused("needs from 2 to 6 teams.", 'write "The players form 2 teams."')
    reader.declared.teams = int(count)


@_form(
    r"(?:the |all )?players (?:win (?:or|and) lose|play|work) together|(?:the|this) game is co-?operative",
    "The players win or lose together.",
)
def _together(reader: Names, found: re.Match[str]) -> None:
    reader.declared.contest = "together"


@_form(
    r"(?:each player plays|(?:the )?players play) against the (?:house|dealer|bank)",
    "Each player plays against the house.",
)
def _house(reader: Names, found: re.Match[str]) -> None:
    reader.declared.contest = "house"


@_form(r"(require) that (.+)", "Require that every Creature has a power.")
@_form(r"(abilities) work (?:only )?(?:in|on) (.+)", "Abilities work in every field.")
@_form(r"(turns) start with (.+)", "Turns start with the player on the dealer's left.")
def _deferred(reader: Names, found: re.Match[str]) -> None:
    reader.defer((found[1].lower(),), found[2])


@_form(r"the triggers of an? (.+) are responses", "The triggers of a Spell are responses.")
def _responders(reader: Names, found: re.Match[str]) -> None:
    reader.declared.responders.append(found[1])


@_form(
    r"(?:when(?:ever)?|if) (?:the|your|a player's) (.+?) (?:is empty|runs out), "
    r"(?:re)?shuffle (?:the|your|their) (.+?)"
    r"(,? (?:except|but|apart from)(?: for)? (?:the|its|their) top card,?)? "
    r"(?:(?:back )?into (?:it|(?:the|your|their) \1)|to (?:form|make) a new (?:one|\1))",
    "When the deck is empty, shuffle the discards into it.",
)
def _reshuffles(reader: Names, found: re.Match[str]) -> None:
    piles = {stems(name): name for name, kind in reader.declared.piles.items() if kind.count == 1}
    empty, full = (piles.get(stems(name)) or piles.get(stems(name)[:-1]) for name in found.group(1, 2))
    if not empty or not full:
        raise Refused(
            f'names "{found[2 if empty else 1]}", which is not a pile.', "declare it above, under Table"
        )
    if reader.declared.piles[full].owned and not reader.declared.piles[empty].owned:
        raise Refused(f"does not say whose {full}.", 'write it as a step: "If ... is empty, shuffle ..."')
    reader.declared.refills[empty] = (full, int(bool(found[3])))


@_form(r"(?:a|each|any) (card|player|pile|team) (?:may|can) be (.+)", "A card may be tapped or sick.")
def _states(reader: Names, found: re.Match[str]) -> None:
    for name in _without_a_start(found[2]):
        if stems(name) not in (stems("face up"), stems("face down")):
            reader.attribute(found[1].lower(), name, Attribute("flag", "stored"))


@_form(r"((?!an? |each )(?:(?! is | are | if ).)+?) (?:may|can) be (.+)", "Spades may be broken.")
def _table_states(reader: Names, found: re.Match[str]) -> None:
    for name, state in product(re.split(r",? and |, ", found[1]), _without_a_start(found[2])):
        reader.attribute("shared", f"{name} is {state}", Attribute("flag", "stored"))


def settle_table_states(reader: Names) -> None:
    """ "The enemy may be exposed" is a card's state, if the enemy turns out to be a card."""
    attributes = reader.declared.attributes
    holders = {
        stems(f"the {name}"): one.sort for (whose, name), one in attributes.items() if whose == "shared"
    }
    holders |= {stems(sort): sort for sort in ("card", "player", "pile")}
    for (whose, name), one in list(attributes.items()):
        subject, _, state = name.partition(" is ")
        holder = holders.get(stems(subject))
        if (whose, one.sort, one.kind) == ("shared", "flag", "stored") and holder in (
            "card",
            "player",
            "pile",
        ):
            attributes.setdefault((holder, state), attributes.pop((whose, name)))


@_form(
    r"(the (?:(?!is |are )[^\W\d]+ )+?(?:\w+s|has \w+)) if:? ?((?:(?!otherwise).)*)",
    "The house qualifies if the house hand has a pair.",
)
@_form(
    r"(the [\w ]+? (?:is|are) [^\W\d]+) if:? ?((?:(?!otherwise).)*)", "The race is over if the deck is empty."
)
def _table_test(reader: Names, found: re.Match[str]) -> None:
    reader.attribute("shared", found[1], Attribute("flag", "term"))
    reader.defer(("term", "shared", found[1]), found[2])


@_form(
    r"an? (card|player|pile|team)'s ([^,]+?)(?:, an? ([\w ]+),)? (?:is|are)\b:? ?(.*)",
    "A player's strength is the total power in their field.",
)
@_form(
    r"()the ([^,]+?), an? ([\w ]+), (?:is|are)\b:? ?(.*)",
    "The trump, a suit, is the suit of the top card of the deck.",
)
def _term(reader: Names, found: re.Match[str]) -> None:
    holder, best = (
        (found[1] or "shared").lower(),
        re.fullmatch(r"(?i)(?:their|its|the) best combination of (.+)", found[4]),
    )
    sort = reader.sort_named(found[3] or _sort_defined(found[4], reader.declared))
    if sort is None or sort[0] == "dice":
        raise Refused(
            f'does not say what a "{found[3]}" is.',
            "write a number, a word, a player, a card, or a field such as a suit",
        )
    cases = (_WORD_CASE.match(line.bare) for line in reader.line.body if sort[0] == "word")
    values = tuple(case[1] for case in cases if case)
    if best and holder not in ("player", "pile"):
        raise Refused(*_NOT_A_HAND)
    if best:
        values = tuple(re.findall(r'(?m)^"([^"]+)"', "\n".join(line.bare for line in reader.line.body)))
        reader.attribute(holder, found[2], Attribute("combination", "term", lines=values))
    else:
        reader.attribute(holder, found[2], Attribute(sort[0], "term", values=values))
    reader.defer(("term", holder, found[2]), best[1] if best else found[4])


@_form(
    r"an? (card|player|pile) (?:is|has(?= [\w -]+? if\b)) (?:an? )?(.+?) (?:if|when):? ?(.*)",
    "A card is playable if its suit is the called suit.",
)
def _test_term(reader: Names, found: re.Match[str]) -> None:
    reader.attribute(found[1].lower(), found[2], Attribute("flag", "term"))
    reader.defer(("term", found[1].lower(), found[2]), found[3])


@_form(r"(the (?:(?!is |are )\w+ )+?)(starts? at .+)", "The stake starts at 1.")
def _starting_number(reader: Names, found: re.Match[str]) -> None:
    reader.counters("shared", found[1], found[2])


@_form(
    r"\(a (card|player|pile)\) (.+?) \((?:an?|another) (card|player|pile|number)"
    r"(?:, (?:called )?the ([^()]+))?\) (?:if|when):? ?(.*)",
    "(A card) fits (a pile) if the pile is empty.",
)
def _relation(reader: Names, found: re.Match[str]) -> None:
    words, name, relation = found[2], found[4], Relation(found[1].lower(), found[3].lower())
    if words in reader.declared.relations:
        raise Refused(f'defines "{words}" again.', "give one of them other words")
    if relation.first == relation.second != "card" and not name:
        raise Refused("has two slots of one kind with no name.", f'write "(a {relation.first}, the rival)"')
    reader.declared.relations[words] = relation
    if name and ("shared", name) not in reader.declared.attributes:
        reader.attribute("shared", name, Attribute(relation.second, "slot"))
    reader.defer(("relation", words, name or ""), found[5])


@_form(
    r"an? (.+?) is (?:a set of )?(\w+) (cards (?:of|with) .+)", "A pair is a set of 2 cards of the same rank."
)
@_form(
    r"an? (.+?) is a set of (\w+) (\w+(?: cards)? (?:of|with) .+)",
    "A flock is a set of 3 Birds of one colour.",
)
def _set(reader: Names, found: re.Match[str]) -> None:
    if not re.fullmatch("[1-9]|1[0-3]", size := in_digits(found[2])):
        raise Refused(
            "needs a set of 1 to 13 cards.", 'write it like "A pair is a set of 2 cards of the same rank."'
        )
    reader.new_name("card", found[1])
    reader.declared.sets[found[1]] = int(size)
    reader.defer(("set", found[1]), found[3])


@_form(r"an? (.+?) means (.+)", "A growing pile means an Ascend pile or a Descend pile.")
def _group(reader: Names, found: re.Match[str]) -> None:
    owned = {stems(name): name for name, kind in reader.declared.piles.items() if kind.owned}
    if missing := [name for name in listed(found[2]) if stems(name) not in owned]:
        raise Refused(
            f'names "{missing[0]}", which is not a pile that each player has.',
            "declare it above, under Table",
        )
    reader.new_name("player", found[1])
    reader.declared.groups[found[1]] = tuple(owned[stems(name)] for name in listed(found[2]))


@_form(
    r"(?:an?|each|every) ([\w ]+?) (may have|can have|has) (an? [^,]+?|[^,]+?), "
    r"(an? number|dice|an? word|text|one of:? .+?)(?: \(([\w ]+)\))?",
    "A card has a rank, a number.",
)
@_form(
    r"(?:an?|each|every) ([\w ]+?) (may have|can have|has) (.+), (?:both |all |each a )?(numbers?)()",
    "A card has a cost and a power, both numbers.",
)
def _field(reader: Names, found: re.Match[str]) -> None:
    holder, (sort, values) = found[1].lower(), reader.sort_named(found[4]) or ("number", ())
    for name in listed(found[3]):
        if holder in ("player", "team"):
            reader.attribute(holder, name, Attribute(sort, "stored", values=values))
        elif name.lower() in ("type", "kind", "name"):
            reader.declared.types |= dict.fromkeys(values, reader.line.number)
        else:
            key, required = (
                found[5] or "_".join(name.lower().split()),
                holder == "card" and found[2].lower() == "has",
            )
            reader.attribute(
                "card", name, Attribute(sort, "field", key=key, required=required, values=values)
            )


@_form(
    r"(?:each|every|a|the) (player) has (.+?),? (?:(?:a pile|piles|both|all|each),? )?"
    r"((?:seen|visible|face|hidden|kept)\b.*)",
    "Each player has a hand, seen by its owner.",
)
def _own_piles(reader: Names, found: re.Match[str]) -> None:
    several = in_digits(found[2])[:1].isdigit() and found.string[found.end(2) :].startswith(" piles")
    reader.piles(found[2] + " piles" * several, found[3], owned=True)


@_form(
    r"(?:each|every|a|the) (player|card|team|pile) (?:has|starts with) (.+?)"
    r"(?:,? ((?:a number|numbers|start\w*|that start\w*|which|never|at most|each|all|both)\b.*))?",
    "Each player has coins, starting at 3.",
)
def _own_counters(reader: Names, found: re.Match[str]) -> None:
    holder = found[1].lower()
    if (role := re.fullmatch(r"(.+), an? (card|player)", found[2])) and holder != "team":
        reader.attribute(holder, listed(role[1])[0], Attribute(role[2], "stored"))
        return
    for name in listed(found[2]):
        amount = re.fullmatch(rf"{NUMBER} .+", in_digits(name))
        if not amount and not found[3]:
            remedy = f'write "{found[0]}, starting at 0." or "{found[0]}, seen by everyone."'
            raise Refused("does not say whether this is a number or a pile.", remedy)
        reader.counters(
            holder,
            name.partition(" ")[2] if amount else name,
            found[3] or "",
            int(amount[1]) if amount else 0,
        )


@_form(r"there (?:are|is) (\w+) ([^,]+?)(?:, (.+))?", "There are 7 stacks, seen by everyone.")
def _row(reader: Names, found: re.Match[str]) -> None:
    count, rest = (
        in_digits(re.sub(r"(?i)^an?$", "1", found[1])),
        re.sub(r"(?i)^(?:each a pile|piles|a pile|each|all),? ", "", found[3] or ""),
    )
    if not re.fullmatch("[0-9]{1,9}", count):
        raise Refused("does not say how many.", 'write it like "There are 7 stacks, seen by everyone."')
    if re.match(r"(?i)seen|visible|face|hidden|kept", rest):
        if not 1 <= int(count) <= limits.PILES:
            raise Refused(f"passes the limit of 1 to {limits.PILES} piles.", "use fewer", "limit")
        reader.piles(found[2], rest, False, int(count))
    elif found[1].lower() in ("a", "an") and not rest:
        raise Refused(
            "does not say whether this is a number or a pile.",
            f'write "The {found[2]} is a pile, seen by everyone." or "The {found[2]} is a number."',
        )
    else:
        reader.counters("shared", found[2], rest, int(count) if found[1].lower() not in ("a", "an") else 0)


@_form(
    r"(the .+?) (?:is|are) (?:an? )?(?:(face[ -](?:up|down)) )?piles?\b,? ?(.*)",
    "The stock is a pile, seen by nobody.",
)
def _shared_piles(reader: Names, found: re.Match[str]) -> None:
    reader.piles(found[1], found[3] or found[2] or "", owned=False)


@_form(r"(the .+?) (?:is|are)(?:$| )(.*)", "The pot is a number, starting at 0.")
def _shared(reader: Names, found: re.Match[str]) -> None:
    if "best combination" in found[2]:
        raise Refused(*_NOT_A_HAND)
    said, first = found[2], _FIRST_VALUE.search(found[2])
    if first and (reader.sort_named(said[: first.start()]) or ("number",))[0] != "number":
        said = said[: first.start()]
        if first[1].lower() not in ("nobody", "nothing", "none"):
            reader.set_at_first("shared", found[1], first[1])
    what, _, rest = said.partition(", ")
    named = (
        reader.sort_named(said) or reader.sort_named(what) or reader.sort_named(" ".join(what.split()[:2]))
    )
    if named is None:
        reader.attribute(
            "shared", name := listed(found[1])[0], Attribute(_sort_defined(found[2], reader.declared), "term")
        )
        reader.defer(("term", "shared", name), found[2])
    elif named[0] == "number":
        reader.counters("shared", found[1], rest or " ".join(what.split()[2:]))
    elif rest and not named[1]:
        raise Refused("says more than what this is.", f'write "{found[1]} is {what}.", and set it under Play')
    else:
        for name in listed(found[1]):
            reader.attribute("shared", name, Attribute(named[0], "stored", values=named[1]))
