"""Whether a deck can play its games: their names and options, its abilities, and each game's own checks."""

from collections.abc import Iterator
from functools import lru_cache

from cardforge.games import registry
from cardforge.games.abilities import Sentence, read_ability
from cardforge.games.faults import blaming
from cardforge.games.options import Options
from cardforge.games.spec import GameSpec
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, has_errors, nearest
from cardforge.model.wording import listing, span, suggestion

# Comparing sentences is slow, and a deck with more unknown ones than this is for another game.
_MOST_SUGGESTIONS = 200


def check_games(deck: Deck) -> list[Finding]:
    known = registry.games()
    findings = list(check_abilities(deck))
    for name in deck.games:
        if name not in known:
            remedy = f"{suggestion(name, known)} (a game from a plugin needs installing, or --plugin FILE.py)"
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
        with blaming(spec.name, "checking this deck"):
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


def check_abilities(deck: Deck) -> Iterator[Finding]:
    sentences = [sentence for spec in registry.games().values() for sentence in spec.sentences]
    examples = tuple(sentence.example for sentence in sentences)
    unknown: set[str] = set()
    for card in deck.cards:
        for index, text in enumerate(card.abilities):
            ability, place = read_ability(text, card, sentences), card.origin.of("abilities", index)
            if ability is None:
                unknown.add(text)
                close = _nearest_sentence(text[:200], examples) if len(unknown) <= _MOST_SUGGESTIONS else None
                remedy = (
                    f'the nearest that is simulated is "{close}"' if close else "see: cardforge abilities"
                )
                message = f'{card.name}: "{text}" is printed but not simulated, since no game knows it.'
                remedy += "; words that are only to be printed belong under text"
                yield Finding("warning", "unknown-ability", message, remedy, place, card.name)
            elif not ability.sentence.fits(card):
                yield _misplaced(card, index, ability.sentence)


@lru_cache(maxsize=_MOST_SUGGESTIONS)
def _nearest_sentence(text: str, examples: tuple[str, ...]) -> str | None:
    return nearest(text, examples, cutoff=0)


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
