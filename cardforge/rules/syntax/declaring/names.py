"""Adds one name at a time to what a file declares, and refuses those that clash."""

import re
from dataclasses import replace

from cardforge.model import limits
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.declared import (
    Attribute,
    Declared,
    PileKind,
    Sight,
)
from cardforge.rules.syntax.lines import Line
from cardforge.rules.syntax.words import in_digits, stems

_SIGHTS: dict[str, Sight] = {
    r"(?:seen by|visible to) (?:nobody|no[ -]one)|(?:kept )?face[ -]down|hidden(?: from everyone)?": "nobody",
    r"(?:seen by|visible to) (?:every(?:one|body)|all)(?: players)?|(?:kept )?face[ -]up": "everyone",
    r"(?:seen|visible) (?:only )?(?:by|to) (?:only )?"
    r"(?:its owner|their owners?|them|that player)(?: only)?": "owner",
    r"seen by (?:every(?:one|body) (?:else|(?:except|but) (?:its|their) owner)|the other players)": "others",
    r"seen by (?:its owner's|their|its) team": "team",
}
NUMBER = r"(-?[0-9]{1,9})"
_START = re.compile(rf"(?:(?:that |which )?start(?:ing|s)?|beginning) (?:at|with) {NUMBER}", re.IGNORECASE)
_WORKED_OUT_START = re.compile(r"(?i)(?:(?:that|which) )?(?:start(?:ing|s)?|beginning) (?:at|with) (the .+)")
_FLOOR = re.compile(r"never (?:below|less than) 0|(?:which|that) (may|can|cannot) go below 0", re.IGNORECASE)
_CEILING = re.compile(rf"(?:never (?:above|more than)|at most|up to) {NUMBER}", re.IGNORECASE)


def listed(text: str) -> list[str]:
    items = re.split(r",? (?:and|or) |, ", text)
    return [re.sub(r"(?i)^(?:an?|the|their own|some) ", "", item.strip()) for item in items if item.strip()]


class Names:
    def __init__(self) -> None:
        self.declared = Declared()
        #: The line that is being read.
        self.line = Line(0, "")

    def defer(self, what: tuple[str, ...], text: str) -> None:
        self.declared.deferred.append((what, self.line, text))

    def attribute(self, holder: str, name: str, attribute: Attribute) -> None:
        self.new_name(holder, name)
        twins = [key for key in self.declared.attributes if key[0] == holder and stems(key[1]) == stems(name)]
        if twins and twins != [("player", "score")]:
            raise Refused(f'declares "{name}" again.', "give one of them another name")
        self.declared.attributes[twins[0] if twins else (holder, name)] = replace(
            attribute, line=self.line.number
        )

    def new_name(self, holder: str, name: str, is_pile: bool = False) -> None:
        if "(" in name:
            remedy = (
                'make it about a card, a player or a pile, or write a verb such as "To reward (a number):"'
            )
            raise Refused("gives a term a slot, which only a verb can have.", remedy)
        counted = holder != "card" and re.match(r"[0-9]+ ", name)
        if not any(word.isalpha() for word in stems(name)) or len(stems(name)) > 6 or "," in name or counted:
            raise Refused(f'has "{name}" where a name belongs.', "use a name of a few words")
        if holder != "card" and re.match(r"(?i)(?:secret|hidden|private) ", name) and not is_pile:
            raise Refused("hides a number, but every player sees every number.", "keep a secret as a card")
        taken = (
            pile
            for pile, kind in self.declared.piles.items()
            if holder == ("player" if kind.owned else "shared")
        )
        if any(stems(pile) == stems(name) for pile in taken):
            raise Refused(f'declares "{name}" again.', "give one of them another name")

    def piles(self, names: str, rest: str, owned: bool, count: int = 1) -> None:
        seen, _, width = rest.partition(", whose width is ")
        sight = next((sight for words, sight in _SIGHTS.items() if re.fullmatch(words, seen, re.I)), None)
        if sight is None or (not owned and sight not in ("nobody", "everyone")):
            owners = ', "seen by its owner" or "seen by everyone except its owner"' * owned
            raise Refused(
                "does not say who sees the cards.",
                f'end it with "seen by nobody", "seen by everyone"{owners}',
            )
        if _START.search(names):
            raise Refused("hides a number, but every player sees every number.", "leave out who sees it")
        for name in listed(names):
            if owned and self.declared.brings_decks and name == "deck":
                del self.declared.piles[name]
            several = owned and re.fullmatch("([0-9]+) (.+)", in_digits(name))
            for number, each in self.numbered(several[2], several[1]) if several else [(0, name)]:
                self.new_name("player" if owned else "shared", each, True)
                self.declared.piles[each] = PileKind(sight, self.line.number, owned, count, number)
                if width:
                    self.defer(("width", each), width)

    def numbered(self, plural: str, count: str) -> list[tuple[int, str]]:
        """A player's "3 slots" are "slot 1" to "slot 3"."""
        if len(count) > 3 or not 1 <= int(count) <= limits.PILES:
            raise Refused(f"passes the limit of 1 to {limits.PILES} piles.", "use fewer", "limit")
        name = re.sub(r"(?<=[sxh])es$|(?<!s)s$", "", re.sub("ies$", "y", plural))
        self.new_name("player", name, True)
        self.declared.groups[name] = tuple(f"{name} {number}" for number in range(1, int(count) + 1))
        return list(enumerate(self.declared.groups[name], 1))

    def counters(self, holder: str, names: str, rest: str, start: int = 0) -> None:
        if holder != "card" and (first_value := _WORKED_OUT_START.search(rest := in_digits(rest))):
            self.set_at_first(holder, names, first_value[1])
            rest = rest[: first_value.start()]
        rest = in_digits(rest)
        begins, floor, ceiling = _START.search(rest), _FLOOR.search(rest), _CEILING.search(rest)
        left = _CEILING.sub("", _FLOOR.sub("", _START.sub("", rest)))
        if re.sub(r"(?i)\b(?:an?|numbers?|counters?|and|but|each|all|both)\b|[, ]", "", left):
            remedy = 'a number ends "starting at 0", and a pile ends "seen by everyone" or the like'
            raise Refused("does not say whether this is a number or a pile.", remedy)
        floored = floor and (floor[1] or "cannot").lower() == "cannot"
        first, most = int(begins[1]) if begins else start, int(ceiling[1]) if ceiling else None
        for name in listed(names):
            self.attribute(holder, name, Attribute("number", "stored", 0, first, floored, most))

    def set_at_first(self, holder: str, names: str, value: str) -> None:
        whose = "the" if holder == "shared" else f"each {holder}'s"
        self.declared.first_values += [
            Line(self.line.number, f"Set {whose} {name} to {value}.") for name in listed(names)
        ]

    def sort_named(self, words: str) -> tuple[str, tuple[str, ...]] | None:
        """The sort that "a player", "a suit" or "one of Red or Blue" means, and its words."""
        if choices := re.fullmatch(r"(?i)(?:one of|either):? (.+)", words):
            if re.search(r"(?i)\b(?:start|begin)\w* (?:at|as|with) ", words):
                raise Refused("gives a first value to a word.", "leave that out, and set it under Play")
            return "word", tuple(listed(choices[1]))
        noun = stems(re.sub(r"(?i)^an? ", "", words))
        for sort, names in (
            ("number", "number counter"),
            ("word", "word text"),
            ("dice", "dice"),
            ("card", "card"),
            ("player", "player"),
            ("team", "team"),
        ):
            if any(noun == stems(name) for name in names.split()):
                return sort, ()
        fields = (
            one
            for (holder, name), one in self.declared.attributes.items()
            if holder == "card" and stems(name) == noun
        )
        return next(((field.sort, ()) for field in fields), None)
