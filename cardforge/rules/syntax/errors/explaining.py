"""Why a sentence was refused, and a sentence that would work in this game."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from itertools import islice

from cardforge.model.wording import capital, listing
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.chart import Chart, Forms, Item
from cardforge.rules.syntax.declared import Declared
from cardforge.rules.syntax.errors.examples import examples
from cardforge.rules.syntax.errors.hints import hint
from cardforge.rules.syntax.words import Word, stems, words_of

#: The kinds of phrase that a designer would see as one, and what to call each.
_PHRASES = {
    "<cards>": "cards", "<pile>": "a pile", "<players>": "a player", "<teams>": "a team",
    "<number>": "a number",
    "<word>": "a word", "<condition>": "a condition", "<step>": "a step", "<header>": "a heading",
    "<timing>": "a timing", "<event>": "an event", "<rule>": "a rule",
}  # fmt: skip
_CLAUSES = ("<step>", "<rule>", "<timing>", "<condition>")
#: Parses spent on mending one sentence, and the sentences of one file that get them.
_MOST_TRIES, _MOST_MENDED = 60, 25
_HEADING = frozenset(stems("if while unless until"))
_JOINING = frozenset(stems(", if and or then the a to from your their you of is it that each"))


def two_readings(text: str, words: Sequence[Word], one: Item, other: Item) -> Refused:
    spans = [{(item.start, item.end): item.symbol for item in _phrases(each)} for each in (one, other)]
    shown = []
    for mine, theirs in (spans, spans[::-1]):
        own = sorted((span for span in mine if span not in theirs), key=lambda span: span[0] - span[1])[:1]
        kinds = sorted(
            (span for span in mine if theirs.get(span) not in (None, mine[span])), key=lambda s: s[1] - s[0]
        )
        span = (own or kinds or [(0, len(words))])[0]
        shown.append(
            f'"{_marked(text, words, *span)}"' + (f" as {_PHRASES[mine[span]]}" if span in mine else "")
        )
    why = f"has two readings: {shown[0]}, or {shown[1]}." if shown[0] != shown[1] else "has two readings."
    remedy = "reword it, split it into two steps, or give one part a name under Terms"
    alike = "if a name in it is also another name, or a word that the rules use, rename it; or else reword it"
    return Refused(why, remedy if shown[0] != shown[1] else alike, "two-readings")


def by_likeness(wanted: Sequence[str], offered: Sequence[str]) -> list[str]:
    """The sentences that are most like these stems come first. A rare word counts for more."""
    rarity = Counter(stem for each in offered for stem in set(stems(each)))

    def likeness(example: str) -> float:
        shared = sum(1 / rarity[stem] ** 0.5 for stem in set(wanted) & set(stems(example)))
        return shared + 2 * SequenceMatcher(None, wanted, stems(example)).ratio()

    return sorted(offered, key=likeness, reverse=True)


def _phrases(item: Item) -> Iterator[Item]:
    if item.symbol in _PHRASES:
        yield item
    for part in item.parts:
        yield from _phrases(part)


def _marked(text: str, words: Sequence[Word], start: int, end: int, new: str | None = None) -> str:
    """The text with some words in brackets, or with `new` in their place."""
    left = words[start].start if start < len(words) else len(text.rstrip(".:"))
    right = words[end - 1].start + len(words[end - 1].text) if end > start else left
    if new is None:
        return f"{text[:left]}[{text[left:right]}]{text[right:]}"
    joined = " ".join(f"{text[:left]} {new} {text[right:]}".split())
    joined = joined.replace(" ,", ",").replace(" .", ".").replace(" 's", "'s").replace(" :", ":")
    return capital(joined) if text[:1].isupper() else joined


def _where_it_stops(chart: Chart, symbols: Sequence[str]) -> tuple[int, int] | None:
    """From the first word that no sentence could have there, to the end of its clause."""
    words = chart.words
    start = max(chart.furthest(f"<{symbol}>", 0) for symbol in symbols)
    if not 0 < start < len(words) or words[start].stem == ",":
        return None
    return start, next((at for at in range(start, len(words)) if words[at].stem == ","), len(words))


class Explainer:
    def __init__(
        self, declared: Declared, chart: Callable[[Sequence[Word]], Chart], grammars: Sequence[Forms]
    ) -> None:
        self.declared, self.chart, self.grammars = declared, chart, grammars
        self.mended, self.on_cards, self.advising = 0, False, True

    def known(self) -> set[str]:
        return set[str]().union(*(each.words for each in self.grammars))

    def unplaced(self, chart: Chart) -> list[str]:
        """The words in trouble, and those that stand where a name should and are none."""
        words, (start, end) = chart.words, self.trouble(chart)
        unnamed = [
            at + 1
            for at, word in enumerate(words[:-1])
            if word.stem in stems("the your their its") and _PHRASES.keys().isdisjoint(chart.found[at])
        ]
        return [words[at].stem for at in (*range(start, end), *unnamed) if words[at].stem not in _JOINING]

    def trouble(self, chart: Chart) -> tuple[int, int]:
        """The first run of words that the game does not have; or else the first clause that is no phrase."""
        words, known = chart.words, self.known()
        lost = [not word.kind and word.stem not in known for word in words]
        if any(lost):
            start = lost.index(True)
            return start, next((at for at in range(start, len(words)) if not lost[at]), len(words))
        start = 0
        for end in (*(at for at, word in enumerate(words) if word.stem in (",", ":")), len(words)):
            start += start < end and words[start].stem in ("then", "and")
            ends = {each for symbol in _PHRASES for each in chart.found[start].get(symbol, ())}
            is_label = words[end:] and end == 1 and words[0].text.isupper()
            if start < end and not is_label and not any(each >= end for each in ends):
                return self.within(chart, start, end), end
            start = end + 1
        return self.within(chart, 0, len(words)), len(words)

    def within(self, chart: Chart, start: int, end: int) -> int:
        """Where a clause goes wrong: after as much of it as is a clause, or else after its subject."""
        start += start + 1 < end and chart.words[start].stem in _HEADING
        for symbols in (_CLAUSES, ("<cards>", "<players>")):
            if ends := [
                each for symbol in symbols for each in chart.found[start].get(symbol, ()) if each < end
            ]:
                return max(ends)
        return start

    def no_reading(self, text: str, chart: Chart, symbols: Sequence[str]) -> Refused:
        words = chart.words
        if not words:
            return Refused(
                "is not finished.", "write the rest after it, or indent it on the next lines", "unread-rule"
            )
        start, end = self.trouble(chart)
        known = self.known()
        if all(word.kind or word.stem in known for word in words):
            start, end = _where_it_stops(chart, symbols) or (start, end)
        unknown = all(word.stem not in known and not word.kind for word in words[start:end])
        part = text[words[start].start : words[end - 1].start + len(words[end - 1].text)]
        if unknown:
            why = f'has "{part}", which means nothing in this game: {_marked(text, words, start, end)}'
        elif end - start < len(words):
            why = f"has words that could not be placed: {_marked(text, words, start, end)}"
        else:
            why = "is made of parts that this game knows, but they do not fit together."
        self.mended += 1
        mended = (
            self.mend(text, words, start, end, symbols)
            if self.advising and self.mended <= _MOST_MENDED and (unknown or not self.on_cards)
            else None
        )
        if not self.on_cards and not (unknown and mended) and (usual := hint(text)):
            return Refused(why, usual, "unread-rule")
        if mended:
            remedy = f'did you mean "{mended}"?'
        elif self.on_cards:
            # Only the checker knows which other abilities would play on this card.
            return Refused(why, "", "unread-rule")
        elif self.mended <= _MOST_MENDED and (halves := self.split(text, words, symbols)):
            remedy = f'give each part a line of its own, as in "{halves[0]}" and "{halves[1]}"'
        else:
            remedy = self.nearest(text, chart, symbols)
        return Refused(why, remedy + self.how_to_declare(words, start, part) * unknown, "unread-rule")

    def names(self) -> list[str]:
        declared = self.declared
        verbs = (verb.words[0] for verb in declared.verbs)
        names = (
            *declared.piles,
            *(name for _, name in declared.attributes),
            *declared.types,
            *declared.sets,
            *verbs,
        )
        return list(dict.fromkeys(names))

    def shared_names(self) -> list[str]:
        piles = [name for name, kind in self.declared.piles.items() if not kind.owned]
        return [*piles, *(name for holder, name in self.declared.attributes if holder == "shared")]

    def reads(self, text: str, symbols: Sequence[str]) -> bool:
        chart = self.chart(words_of(text.rstrip(".:! ")))
        return any(len(chart.readings(symbol)) == 1 for symbol in symbols)

    def mend(
        self, text: str, words: Sequence[Word], start: int, end: int, symbols: Sequence[str]
    ) -> str | None:
        """The sentence with one slip put right: a misspelt word, or a small word wrong, missing or extra."""
        spelling = [
            *self.names(),
            *(word for each in examples(self.declared) for word in each.lower().split()),
        ]
        wrong = " ".join(word.text for word in words[start:end])
        changes = [
            (start, end, close) for close in get_close_matches(wrong.lower(), dict.fromkeys(spelling), 4, 0.7)
        ]
        for at in sorted(range(len(words) + 1), key=lambda at: abs(at - start)):
            if at < len(words) and words[at].stem in ("your", "their"):
                # To leave out whose it is would change what is meant.
                after = stems(text[words[at].start :])[1:]
                is_shared = any(after[: len(stems(name))] == stems(name) for name in self.shared_names())
                changes += [(at, at + 1, "the")] * is_shared
            elif at < len(words) and words[at].stem in ("the", "a"):
                changes += [(at, at + 1, other) for other in ("the", "your", "a", "every", "")]
            elif at < len(words) and start <= at < end and end - start == 1 and words[at].stem in _JOINING:
                changes += [(at, at + 1, other) for other in ("", "to", "from", "in", "is", "has")]
            if start - 1 <= at <= end:
                changes += [(at, at, added) for added in ("the", "your", ",", "from your hand")]
        tries = (_marked(text, words, *change) for change in changes)
        tries = (each for each in tries if not re.search(r"(?i)\b(the|your|an?) (the|your|an?|\d+)\b", each))
        return next((each for each in islice(tries, _MOST_TRIES) if self.reads(each, symbols)), None)

    def split(self, text: str, words: Sequence[Word], symbols: Sequence[str]) -> tuple[str, str] | None:
        """Two sentences that work, for one whose verb does two things joined by "and"."""
        for at in (at for at, word in enumerate(words[:-1]) if word.stem == "and"):
            # In "take a Torch and a Camp from the box", both are from the box.
            place = re.search(r"(?i) (?:from|to|into|onto) [^,]+$", text[words[at].start :].rstrip("."))
            first = text[: words[at].start].rstrip(" ,")
            first += (place[0] if place and place[0].split()[0] not in first.split() else "") + "."
            seconds = (text[: word.start] + text[words[at + 1].start :] for word in words[1 : min(at, 5)])
            if self.reads(first, symbols) and (
                second := next((s for s in seconds if self.reads(s, symbols)), None)
            ):
                return first, second
        return None

    def nearest(self, text: str, chart: Chart, symbols: Sequence[str]) -> str:
        """The example that is most like the part of the sentence that did not read."""
        words = chart.words
        start = max(
            (end + 1 for end in chart.found[0].get("<header>", ()) if words[end:] and words[end].stem == ","),
            default=0,
        )
        wanted = [word.stem for word in words[start:]] or [word.stem for word in words]
        if not start and words[0].stem in stems("if while unless until only"):
            wanted = wanted[: wanted.index(",") if "," in wanted else None]
        ranked = by_likeness(wanted, examples(self.declared))[:_MOST_TRIES]
        usable = list(islice((each for each in ranked if self.reads(each, symbols)), 2))
        usable = usable or list(
            islice((each for each in ranked if self.reads(each, ("line", "block_header"))), 2)
        )
        return (
            f"sentences like it that work here are {listing(f'{chr(34)}{each}{chr(34)}' for each in usable)}"
        )

    def how_to_declare(self, words: Sequence[Word], start: int, part: str) -> str:
        before = words[start - 1].stem if start else ","
        if before in stems("the your their its 's") or (start and words[start - 1].kind == "int"):
            return (
                f" If {part} is a pile, a number or one card or player, declare it under Table; "
                "if a card's field, under Cards."
            )
        if before in stems(", then may you player they and"):
            return f' If it is a verb of your own, define it at the margin: "To {part.lower()} (a card):".'
        return ""
