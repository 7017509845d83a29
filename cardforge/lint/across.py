"""Checks that need several decks."""

import filecmp
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import NamedTuple

from cardforge.lint.cards import written_cards
from cardforge.lint.series import check_series
from cardforge.model.cards import BUILT_IN_TYPES, STATS, Card, folded, unaccented
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, Place
from cardforge.model.wording import abridged, renaming

#: A card, and the deck that it is in.
Held = tuple[Deck, Card]

_FACE = ("type", "kind", *STATS, "abilities", "text", "flavor", "vodun")


class _Claim(NamedTuple):
    """That a Vodun has an octagram number."""

    deck: Deck
    vodun: str
    number: int
    place: Place | None


def check_across(decks: Sequence[Deck], *, pooled: bool = False) -> list[list[Finding]]:
    """For each deck, the findings that point into it. Unless `pooled`, only related decks are compared."""
    found: dict[int, list[Finding]] = {id(deck): [] for deck in decks}
    for line in [list(decks)] if pooled else _lines(decks):
        checks = (_two_faces, _gaps, _octagrams) if len(line) > 1 else ()
        for deck, finding in (each for check in checks for each in check(line)):
            found[id(deck)].append(finding)
    return [list(dict.fromkeys(found[id(deck)])) for deck in decks]


def related(one: Deck, other: Deck) -> bool:
    """Whether they share a game, a file or the built-in types. Where one names no game, any type will do."""
    files = [set(map(os.path.realpath, deck.source.files)) for deck in (one, other)]
    types = {card.type for card in one.cards} & {card.type for card in other.cards}
    if one.games.keys() & other.games.keys() or files[0] & files[1] or (one.vodun and other.vodun):
        return True
    if one.games and other.games:
        return bool(types & BUILT_IN_TYPES.keys())
    return bool(types - {None} if one.games or other.games else types)


def with_new_names(deck: Deck, others: Sequence[Deck]) -> Deck:
    """A renamed card is not one that another deck asks for by name, and another deck may know which it is."""
    if not others or not deck.source.renamed:
        return deck
    renamed = {}
    for old, names in deck.source.renamed.items():
        theirs = [new for other in others if len(new := other.source.renamed.get(old, ())) == 1]
        spare = tuple(name for name in names if not any(folded(name) in it.source.asked for it in others))
        renamed[old] = next((new for new in theirs if new[0] in names), spare or names)
    findings = tuple(
        replace(each, help=renaming(each.card, renamed.get(folded(each.card), ())) or each.help)
        if each.code == "unknown-card" and each.card
        else each
        for each in deck.source.findings
    )
    return deck.model_copy(update={"source": replace(deck.source, renamed=renamed, findings=findings)})


def _lines(decks: Sequence[Deck]) -> list[list[Deck]]:
    lines: list[set[int]] = []
    for at, deck in enumerate(decks):
        joined = [line for line in lines if any(related(deck, decks[other]) for other in line)]
        lines = [line for line in lines if line not in joined] + [{at}.union(*joined)]
    return [[decks[at] for at in sorted(line)] for line in lines]


def _two_faces(line: list[Deck]) -> Iterator[tuple[Deck, Finding]]:
    """Namesakes within one deck have a finding of their own, so a face need match only one of them."""
    earlier: dict[str, list[list[Held]]] = {}
    for deck in line:
        own: dict[str, list[Held]] = {}
        for card in deck.designs:
            own.setdefault(folded(card.name), []).append((deck, card))
        for name, ours in own.items():
            for theirs in earlier.setdefault(name, []):
                if all(differences(one, other) for one in ours[:20] for other in theirs[:20]):
                    yield _mismatch(ours[0], theirs[0])
                    break
            earlier[name].append(ours)


def _mismatch(one: Held, other: Held) -> tuple[Deck, Finding]:
    """It points at the later deck, unless only the earlier one changed a shared card."""
    key = next(iter(differences(one, other)))
    place, own = one[1].origin.of(key), one[1].origin.place
    if _place(one[1]) == _place(other[1]) and place and own and place.file == own.file:
        one, other = other, one
    (deck, card), (their_deck, theirs) = one, other
    values = [
        f"{deck.label(key)} is {_shown(here)} here and {_shown(there)} there"
        for key, (here, there) in differences(one, other).items()
    ]
    message = f"{card.name} has another face in {their_deck.name}, at {theirs.origin.of(key)}: "
    message += "; ".join(values[:3]) + (f"; and {len(values) - 3} more." if len(values) > 3 else ".")
    remedy = "if they are one card, make them the same or take it from one shared file; if not, rename one"
    return deck, Finding("warning", "face-mismatch", message, remedy, card.origin.of(key), card.name)


def _shown(value: object) -> str:
    if isinstance(value, str | tuple):
        text = value if isinstance(value, str) else " ".join(value)
        return f'"{text if len(text) < 120 else shorten(text, 120, placeholder="…")}"'
    return "not given" if value is None else str(value)


def _gaps(line: list[Deck]) -> Iterator[tuple[Deck, Finding]]:
    """Those that show only when the decks' cards are put together."""
    cards = tuple(card for deck in line for card in written_cards(deck))
    known = {name for deck in line for name in (*deck.source.left_out, *deck.source.renamed)}
    known |= {folded(gap.card or "") for deck in line for gap in check_series(deck)}
    whole = all(deck.source.whole for deck in line)
    source = replace(line[0].source, faulty=(), left_out=frozenset(known), whole=whole, pool=())
    holders = {card.origin.of("name"): deck for deck in reversed(line) for card in written_cards(deck)}
    for gap in check_series(line[0].model_copy(update={"cards": cards, "source": source})):
        stem = folded(gap.card or "").rstrip("0123456789")
        held = [
            deck
            for deck in line
            if any(folded(card.name).rstrip("0123456789") == stem for card in deck.cards)
        ]
        decks = abridged((deck.name for deck in held), 4)
        message = f"{gap.card} is missing from a numbered series that runs across {decks}."
        yield holders[gap.place], replace(gap, message=message)


def _octagrams(line: list[Deck]) -> Iterator[tuple[Deck, Finding]]:
    """Of two that clash, the one that fewer cards agree with is taken to be the slip."""
    claims: dict[tuple[str, int], list[_Claim]] = {}
    for claim in (claim for deck in line for claim in _claims(deck)):
        claims.setdefault((_vodun_key(claim.vodun), claim.number), []).append(claim)
    settled: dict[str | int, _Claim] = {}
    for (name, number), (claim, *_) in sorted(claims.items(), key=lambda each: -len(each[1])):
        if other := settled.get(number):
            message = f"{claim.vodun} has the octagram number {number}, and so has {other.vodun}"
            remedy = "give each Vodun a number of its own"
        elif other := settled.get(name):
            message = f"{claim.vodun} has the octagram number {number} here, but {other.number}"
            remedy = "give a Vodun the same number everywhere"
        else:
            settled[name] = settled[number] = claim
            continue
        yield (
            claim.deck,
            Finding("warning", "octagram-clash", f"{message} at {other.place}.", remedy, claim.place),
        )


def _claims(deck: Deck) -> Iterator[_Claim]:
    if deck.vodun and deck.vodun.octagram is not None:
        yield _Claim(deck, deck.vodun.name, deck.vodun.octagram, deck.origin.of("vodun", "octagram"))
    for card in deck.designs:
        if card.vodun and card.octagram is not None:
            yield _Claim(deck, card.vodun, card.octagram, card.origin.of("octagram"))


def _vodun_key(name: str) -> str:
    """A Vodun's name is written with its accents and without."""
    return unaccented(folded(name))


def differences(one: Held, other: Held) -> dict[str, tuple[object, object]]:
    """How two faces of one name differ, by key. Copies and a card's number in its set do not count.

    A deck may give a shared card a value that its own game needs, such as Plant's Growth Score.
    """
    shared = _place(one[1]) == _place(other[1]) and one[1].origin.place is not None
    optional = {*one[1].fields, *other[1].fields, "art"} if shared else set()
    optional |= {"growth", "ubiquity"} if shared or one[1].type == "veve" else set()
    ours, theirs = _face(one[1]), _face(other[1])
    differing = {
        key: (ours.get(key), theirs.get(key))
        for key in ours | theirs
        if ours.get(key) != theirs.get(key) and (key not in optional or (key in ours and key in theirs))
    }
    if _vodun_key(one[1].vodun or "") == _vodun_key(other[1].vodun or ""):
        differing.pop("vodun", None)
    if one[1].art and other[1].art:
        differing.pop("art", None)
        differing |= {} if _same_art(one, other) else {"art": (one[1].art, other[1].art)}
    return differing


def _place(card: Card) -> tuple[object, ...]:
    place = card.origin.place
    return (os.path.realpath(place.file), place.sheet, place.line) if place else ()


def _face(card: Card) -> dict[str, object]:
    values = {key: getattr(card, key) for key in (*_FACE, "art", "back")} | card.fields
    return {key: value for key, value in values.items() if value not in (None, "", ())}


def _same_art(one: Held, other: Held) -> bool:
    """A picture that cannot be read has an error of its own."""
    paths = [path for deck, card in (one, other) if (path := deck.art_path(card)) and deck.source.holds(path)]
    try:
        return len(paths) < 2 or not all(map(os.path.isfile, paths)) or filecmp.cmp(paths[0], paths[1], False)
    except OSError:
        return True
