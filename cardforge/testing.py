"""The conformance suite that every game passes, built in or not."""

import json
from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any

from cardforge import load_deck
from cardforge.engine.bot import RandomBot, Seat
from cardforge.engine.chance import stream
from cardforge.engine.game import OVER, Game, IllegalAction, State
from cardforge.engine.record import Record
from cardforge.engine.spec import GameSpec
from cardforge.games import registry
from cardforge.model.deck import Deck

__all__ = ["check_conformance"]

#: A game is followed for this many decisions at most, and the dearer checks run on this share of them.
_DECISIONS, _SAMPLED = 1500, 0.1


def check_conformance(
    spec: GameSpec,
    deck: Deck | str | Path | None = None,
    *,
    games: int = 4,
    seed: int = 1,
    rules: Mapping[str, Any] | None = None,
) -> None:
    """Play seeded games at every player count, and raise AssertionError at the first broken promise.

    The game need not be installed. With no deck, its starter is played.
    """
    if not isinstance(deck, Deck):
        source = deck or spec.starter
        if source is None:
            raise TypeError("give a deck, since this game has no starter")
        registry.offer(spec)
        deck = load_deck(source)
    options = spec.options_for(deck, rules)
    counts = spec.player_counts(deck, options)
    _require(bool(counts), "the deck must be able to play the game")
    for players in counts:
        game = spec.create([deck] * (players if spec.own_decks else 1), options, players)
        for number in range(games):
            try:
                _check_game(spec, game, seed, number)
            except AssertionError as broken:
                broken.add_note(f"in {spec.name} with {players} players, seed {seed}, game {number}")
                raise


def _require(holds: bool, promise: str) -> None:
    if not holds:
        raise AssertionError(promise)


def _seen(state: State, game: Game) -> tuple[Any, ...]:
    views = [state.view(seat) for seat in range(game.players)]
    return state.to_act, state.winners, state.rounds, state.legal_actions(), views


def _check_game(spec: GameSpec, game: Game, seed: int, number: int) -> None:
    """Odd games are played at random, to reach what a sensible bot never would."""
    state = game.start(stream(seed, number, "table"), Record(logged=True))
    twin = game.start(stream(seed, number, "table"), Record())
    rng, census = stream(seed, number, "checks"), Counter(state.census())
    bot = RandomBot(game, rng) if number % 2 else spec.bot(game, rng)
    for step in range(_DECISIONS):
        _require(_seen(state, game) == _seen(twin, game), "a seed must repeat its game, logged or not")
        _require(Counter(state.census()) == census, "cards and stakes must be conserved")
        actions = state.legal_actions()
        if state.to_act == OVER:
            _require(not actions, "a finished game must list no action")
            _require(isinstance(state.winners, tuple | list), "winners must be a tuple of seats")
            _require(set(state.winners) <= set(range(game.players)), "winners must be seats")
            break
        _require(0 < len(actions) == len(set(actions)), "actions must be listed, each once")
        if step < 3 or rng.random() < _SAMPLED:
            _check_actions(state, game, rng)
            _check_secrets(spec, state, game, rng)
            _check_words(spec, state, game)
        view = state.view(state.to_act)
        remembered = deepcopy(view) if step < 50 else view
        action = actions[0] if len(actions) == 1 else bot.choose(Seat(state, state.to_act), actions)
        _require(action in actions, "the game's bot must choose a listed action")
        state.apply(action)
        twin.apply(action)
        _require(view == remembered, "a view must share no list with the state")
    words = spec.words(game, [f"Player {seat}" for seat in range(game.players)])
    for event in json.loads(json.dumps(state.record.events)):
        _require(event["event"] not in ("start", "end"), "start and end are the log's own events")
        _require(
            all(isinstance(words.event(event, s), str | None) for s in (True, False)), "events must be words"
        )


def _check_actions(state: State, game: Game, rng: Random) -> None:
    before, actions = deepcopy(_seen(state, game)), state.legal_actions()
    for illegal in {min(actions) - 1, max(actions) + 1, actions[0] + 1} - set(actions):
        try:
            state.apply(illegal)
        except IllegalAction:
            _require(_seen(state, game) == before, "a refused action must change nothing")
        else:
            _require(False, "an action that is not listed must be refused")
    for action in rng.sample(actions, min(6, len(actions))):
        clone, other = state.clone(), state.clone()
        _require(_seen(clone, game) == before, "a clone must stand as its original does")
        for _ in range(12):
            clone.apply(action)
            _require(action in other.legal_actions(), "two clones must share nothing")
            other.apply(action)
            if clone.to_act == OVER:
                break
            action = rng.choice(clone.legal_actions())
        _require(_seen(clone, game) == _seen(other, game), "two clones must meet the same chance")
        _require(_seen(state, game) == before, "playing a clone must leave its original alone")


def _check_secrets(spec: GameSpec, state: State, game: Game, rng: Random) -> None:
    for seat in range(game.players):
        other, luck = state.imagine(seat, Random(rng.random())), rng.random()
        _require(other.view(seat) == state.view(seat), "a view must not show what redeal hides")
        _require(Counter(other.census()) == Counter(state.census()), "redeal must conserve the cards")
        again = [_seen(each.imagine(seat, Random(luck)), game) for each in (state, other)]
        _require(again[0] == again[1], "redeal must not depend on where the hidden cards lay")
        if seat == state.to_act:
            actions = state.legal_actions()
            _require(other.legal_actions() == actions, "a seat's actions must not depend on hidden cards")
            if len(actions) > 1:
                choices = {
                    spec.bot(game, Random(luck)).choose(Seat(s, seat), actions) for s in (state, other)
                }
                _require(len(choices) == 1, "the game's bot must not depend on hidden cards")


def _check_words(spec: GameSpec, state: State, game: Game) -> None:
    words = spec.words(game, [f"Player {seat}" for seat in range(game.players)])
    view = state.view(state.to_act)
    told = [*words.view(view), *(words.action(view, action) for action in state.legal_actions())]
    _require(all(isinstance(line, str) for line in told), "a view and its actions must be words")
