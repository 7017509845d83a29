"""Whether a deck can play its games: their names and options, its abilities, and each game's own checks."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cardforge.engine.abilities import Sentence, read_ability
from cardforge.engine.game_errors import reporting_game_errors
from cardforge.engine.options import Options
from cardforge.engine.spec import GameSpec
from cardforge.games import registry
from cardforge.games.built_in import BuiltIn, readings_in
from cardforge.lint.cards import written_cards
from cardforge.model import limits
from cardforge.model.cards import BUILT_IN_TYPES, Card
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, has_errors, nearest
from cardforge.model.wording import count, listing, span

if TYPE_CHECKING:
    from cardforge.rules.readings import Refusal

# Comparing sentences letter by letter is slow, so past this many they are compared by their words.
_MOST_SUGGESTIONS = 200


def check_games(deck: Deck) -> list[Finding]:
    known = registry.games(deck)
    playable = deck.games or any(card.type in BUILT_IN_TYPES for card in written_cards(deck))
    findings = list(check_abilities(deck) if playable else _only_printed(deck))
    for name in deck.games:
        if any(
            (each.file or "").lower().endswith(f"{name.lower()}.rules")
            for each in deck.source.findings
            if each.severity == "error"
        ):
            continue
        if name not in known:
            remedy = registry.remedy_for(name, known)
            message = f'There is no game named "{name}".'
            findings.append(Finding("error", "unknown-game", message, remedy, deck.origin.of("games", name)))
            continue
        try:
            options = known[name].options_for(deck)
        except CardforgeError as wrong:
            findings += wrong.findings
            # One wrong option should not hide what else is wrong.
            options = _sound_options(deck, known[name])
        findings += check_game(deck, known[name], options)
    return findings


def check_game(deck: Deck, spec: GameSpec, options: Options) -> list[Finding]:
    try:
        with reporting_game_errors(spec.name, "checking this deck"):
            findings = spec.check(deck, options)
            if has_errors(findings):
                return findings
            counts, place = spec.player_counts(deck, options), deck.origin.of("games", spec.name)
    except CardforgeError as failed:
        return failed.findings
    if not counts:
        message = f"This deck has too few cards to play {spec.title}."
        return [*findings, Finding("error", "unplayable", message, "add cards", place)]
    if counts != list(spec.players) and not any(finding.code == "player-count" for finding in findings):
        message = f"This deck plays {spec.title} with {span(counts)} players, of {span(spec.players)}."
        return [*findings, Finding("note", "player-count", message, "add cards to seat more", place)]
    return findings


def _sound_options(deck: Deck, spec: GameSpec) -> Options:
    sound = {}
    for key, value in deck.games[spec.name].items():
        try:
            spec.options.read(spec.name, {key: value})
        except CardforgeError:
            continue
        sound[key] = value
    return spec.options.read(spec.name, sound)


def _only_printed(deck: Deck) -> Iterator[Finding]:
    """A deck for the designer's own game has no use for the sentences of other games."""
    if cards := [card for card in deck.cards if card.abilities]:
        message = (
            f"The abilities on {count(len(cards), 'design')} are printed and not played, "
            "since this deck names no game."
        )
        remedy = "nothing needs mending; for bots to play them, name a game under games: in a deck file"
        yield Finding("note", "unknown-ability", message, remedy, cards[0].origin.of("abilities", 0))


def check_abilities(deck: Deck, game: GameSpec | None = None) -> Iterator[Finding]:
    """`game` is one that is about to be played, whether or not the deck names it."""
    if not any(card.abilities for card in deck.cards):
        return
    known = registry.games(deck)
    names = [name for name in dict.fromkeys((game.name if game else "", *deck.games)) if name in known]
    judges = [_Judge(deck, known[name]) for name in names or registry.games()]
    others = [_Judge(deck, spec) for name, spec in registry.games().items() if names and name not in names]
    # Whoever wrote a game's rules is better served by why those refuse a sentence.
    others *= not any(judge.is_own for judge in judges)
    examples = tuple(sentence.example for judge in judges for sentence in judge.spec.sentences)
    closest: dict[str, str | None] = {}
    for card in deck.cards:
        for index, text in enumerate(card.abilities):
            if any(judge.plays(card, index) for judge in judges):
                continue
            listed = (read_ability(text, card, judge.spec.sentences) for judge in judges)
            if ability := next((each for each in listed if each and not each.sentence.fits(card)), None):
                yield _misplaced(card, index, ability.sentence)
            elif homes := [other.spec for other in others if other.plays(card, index)]:
                yield _of_other_games(card, index, homes)
            else:
                if text not in closest:
                    search = _nearest_sentence if len(closest) < _MOST_SUGGESTIONS else _most_words_shared
                    closest[text] = search(text[:200], examples)
                yield _refused(card, index, judges, closest[text])


def _refused(card: Card, index: int, judges: list["_Judge"], close: str | None) -> Finding:
    """With the reason of the game that read the most of it. `close` is the nearest of the games' examples."""
    refusals = [(judge, why) for judge in judges if (why := judge.refusal(card, index))]
    if not refusals:
        message = f'"{card.abilities[index]}" is printed but not simulated, since no game knows it.'
        remedy = f'the nearest that is simulated is "{close}"' if close else "see: cardforge abilities"
        return _unplayed(card, index, message, remedy)
    judge, why = min(
        refusals,
        key=lambda each: (_unread(each[1]), all(it.example != close for it in each[0].spec.sentences)),
    )
    where = f"in {judge.spec.title}, " * (len(judges) > 1)
    message = f"{where}{why.message} So it is printed but not simulated."
    return _unplayed(card, index, message, why.advise())


class _Judge:
    """What one game makes of a deck's abilities. Its rules file is read only when it is first asked."""

    def __init__(self, deck: Deck, spec: GameSpec) -> None:
        self.deck, self.spec, self.file = deck, spec, registry.rules_file(spec.name, deck)
        self.is_own = bool(self.file) and not isinstance(spec, BuiltIn)

    @cached_property
    def _refusals(self) -> "dict[tuple[int, int], Refusal | None]":
        """Empty if the file has errors, or the deck is too large for it, which other checks tell."""
        from cardforge.rules.readings import readings

        if not self.file or (self.is_own and len(self.deck.cards) > limits.DESIGNS_IN_PLAY):
            return {}
        found = (
            readings(self.file.text, self.deck.cards)
            if self.is_own
            else readings_in(self.spec.name, self.deck)
        )
        return {(id(card), index): reading.refusal for card, index, reading in found}

    def refusal(self, card: Card, index: int) -> "Refusal | None":
        return self._refusals.get((id(card), index))

    def plays(self, card: Card, index: int) -> bool:
        if self.file:
            return not self.refusal(card, index)
        ability = read_ability(card.abilities[index], card, self.spec.sentences)
        return bool(ability and ability.sentence.fits(card))


def _unread(refusal: "Refusal") -> int:
    """How much of the sentence a game could not read. Its message has those words in brackets."""
    return sum(map(len, re.findall(r"\[.*?\]", refusal.message))) if refusal.code == "unread-rule" else 0


def _unplayed(card: Card, index: int, message: str, remedy: str, code: str = "unknown-ability") -> Finding:
    remedy += "; words that are only to be printed belong under text"
    return Finding(
        "warning", code, f"{card.name}: {message}", remedy, card.origin.of("abilities", index), card.name
    )


def _of_other_games(card: Card, index: int, games: list[GameSpec]) -> Finding:
    message = (
        f'"{card.abilities[index]}" belongs to {listing(game.title for game in games)}, which this deck does '
        "not play. So it is printed but not simulated."
    )
    remedy = (
        f"add {listing((game.name for game in games), 'or')} under games:, or reword it for this deck’s games"
    )
    return _unplayed(card, index, message, remedy, "other-game-ability")


@lru_cache(maxsize=_MOST_SUGGESTIONS)
def _nearest_sentence(text: str, examples: tuple[str, ...]) -> str | None:
    return nearest(text, examples, cutoff=0)


def _most_words_shared(text: str, examples: tuple[str, ...]) -> str | None:
    words = _words(text)
    return max(examples, key=lambda e: len(words & _words(e)) / len(words | _words(e)), default=None)


@lru_cache(maxsize=1024)
def _words(sentence: str) -> frozenset[str]:
    return frozenset(sentence.casefold().rstrip(".").split(" "))


def _misplaced(card: Card, index: int, sentence: Sentence) -> Finding:
    types = listing((name.title() for name in sentence.types), "or")
    return Finding(
        "error",
        "misplaced-ability",
        f'{card.name}: "{card.abilities[index]}" belongs only on {types} cards.',
        f"set type: {sentence.types[0]}, or move the sentence to another card",
        card.origin.of("abilities", index),
        card.name,
    )
