from dataclasses import replace
from random import Random

import pytest

from cardforge import load_deck, playtest_deck
from cardforge.bots.by_name import make_bot
from cardforge.engine.bot import Seat
from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.games import registry
from cardforge.games.built_in import bundled_rules
from cardforge.model.dice import Dice
from cardforge.playtest.match import Match
from cardforge.rules.lower.features import _reaching
from cardforge.rules.play import teaching
from cardforge.rules.play.game import table_seed

POINTLESS = """
    Game: Pointless, for 2 players.
    Table:
      The stock is a pile, seen by nobody.
      Each player has a hand, seen by its owner.
      The discards are a pile, seen by everyone.
    Play:
      Gather every card into the stock, then shuffle the stock.
      Deal 3 cards from the stock to the hands.
      Each player discards a card from their hand.
      The player who rolls highest on a D20 wins.
"""


def taught(deck, players, seed=1):
    return Match(next(iter(deck.games)), (deck,), {}, ("heuristic",) * players, seed).taught()


@pytest.mark.parametrize(("name", "least"), [("night-market", 0.75), ("freehold", 0.8), ("forge", 0.7)])
def test_even_an_eighth_of_a_lesson_beats_random(example, monkeypatch, name, least):
    monkeypatch.setattr(teaching, "WORK", teaching.WORK // 8)
    played = playtest_deck(example(name), bots=["heuristic", "random"], games=300, jobs=1)
    assert played["bots"]["heuristic"]["win_rate"] > least
    assert played["learning"]["better_than_random"]


def test_a_seed_gives_one_bot_and_it_is_cached(example, short_lessons, monkeypatch, tmp_path):
    lessons = []
    for folder, seed in (("a", 1), ("b", 2), ("c", 1)):
        monkeypatch.setenv("CARDFORGE_CACHE", str(tmp_path / folder))
        lessons.append(taught(example("night-market"), 2, seed).lesson)
    assert lessons[0] == lessons[2] != lessons[1]
    monkeypatch.setattr(teaching, "_teach", None)
    assert taught(example("night-market"), 2).lesson == lessons[0]


def in_the_machine(state, bot, seed):
    """The choice that a playtest makes, on the real table."""
    with state.loaded() as machine:
        machine["Work.effort"] = 150
        machine.run("seed_players", *table_seed(Random(seed)))
        machine.run("resume")
        return machine.run("search") if bot == "search" else machine.run("learnt_choice", state.to_act + 1)


@pytest.mark.parametrize(
    ("name", "players"),
    [("hearts", 4), ("crazy-eights", 3), ("forge", 2), ("night-market", 3), ("showdown", 2), ("kuhn", 2)],
)
def test_hidden_cards_change_no_bots_choice(example, short_lessons, name, players):
    match, rng, differed = taught(example(name), players), Random(1), 0
    game = match.create(0)
    game.ready_bot()
    state = game.start(rng, Record())
    for step in range(60):
        state = game.start(rng, Record()) if state.to_act == OVER else state
        seat, actions = state.to_act, state.legal_actions()
        other = state.imagine(seat, rng)
        differed += any(other.view(each) != state.view(each) for each in range(players))
        for bot in ("heuristic", "search"):
            assert in_the_machine(state, bot, step) == in_the_machine(other, bot, step)
            choices = {
                make_bot(bot, match.spec, game, Random(step), 150).choose(Seat(s, seat), actions)
                for s in (state, other)
            }
            assert len(choices) == 1
        state.apply(rng.choice(actions))
    assert differed > 10


def test_a_seat_remembers_the_cards_that_it_passed_on(example):
    deck = example("hearts")
    state = Match("hearts", (deck,), {}, ("random",) * 4, 1).create(0).start(Random(1), Record())
    passed = []
    for _ in range(12):
        action = state.legal_actions()[0]
        passed += [state.options[action]["of"][0]["card"]] * (state.to_act == 0)
        state.apply(action)
    passed = set(passed) - {"Two of Clubs", "2 of Clubs"}
    for seed in range(5):
        piles = state.imagine(0, Random(seed)).view(1).piles
        assert passed <= {card.name for pile in piles if pile[:2] == ("hand", 1) for card in pile.cards}
    assert passed <= set(next(pile.remembered for pile in state.view(0).piles if pile[:2] == ("hand", 1)))


def test_search_improves_on_a_bot_that_has_learnt_little(example, short_lessons):
    played = playtest_deck(example("night-market"), bots=["search", "heuristic"], games=40, jobs=1)
    assert played["bots"]["search"]["win_rate"] > 0.6


def test_verdicts_are_withheld_from_a_bot_no_better_than_random(own_game, short_lessons):
    played = playtest_deck(own_game(POINTLESS), players=2, games=50, jobs=1)
    assert played["answers"]["Is it fair?"].startswith("No verdict")
    assert played["answers"]["Did the bot learn the game?"].startswith("No:")
    assert [finding["code"] for finding in played["findings"]] == ["bot-not-learnt"]


def test_an_ability_that_the_bot_shuns_is_not_called_unusable(own_game, short_lessons):
    trap = {"name": "Trap", "abilities": ["When you discard this card, you lose."]}
    played = playtest_deck(
        own_game(POINTLESS, [trap, {"name": "Dull", "copies": 40}]),
        players=2,
        games=100,
        bots=["search"],
        jobs=1,
    )
    assert "unusable-ability" not in [finding["code"] for finding in played["findings"]]


def test_a_lesson_for_another_game_is_not_used(example, short_lessons):
    match = replace(taught(example("kuhn"), 2), lesson=taught(example("forge"), 2).lesson)
    game = match.create(0)
    game.ready_bot()
    assert game.lesson == taught(example("kuhn"), 2).lesson


@pytest.mark.parametrize(("name", "game"), [("jo", "ubiquity"), ("age", "smiting")])
def test_a_hand_written_bot_plays_only_the_rules_that_it_was_written_for(tmp_path, name, game):
    def own_bot(deck):
        return Match(game, (deck,), {}, ("heuristic",) * 2, 1).create(0).setting.own_bot

    played = playtest_deck(name, game=game, players=2, games=40, bots=["heuristic", "random"], jobs=1)
    assert played["bots"]["heuristic"]["win_rate"] > 0.85
    (tmp_path / "deck.yaml").write_text(registry.find(game).starter.read_text("utf-8"), "utf-8")
    (tmp_path / f"{game}.rules").write_text(text := bundled_rules(game).text + "\n# Mine\n", "utf-8")
    assert own_bot(load_deck(tmp_path))
    (tmp_path / f"{game}.rules").write_text(text.replace("on a D", "on a 2D"), "utf-8")
    assert not own_bot(load_deck(tmp_path))


def test_the_chances_of_dice_are_exact():
    assert _reaching(Dice.parse("2D6-1"))[::2][:13] == [100, 100, 97, 91, 83, 72, 58, 41, 27, 16, 8, 2, 0]
    assert _reaching(Dice.parse("1D100"))[::2][40] == 61
    assert _reaching(Dice.parse("1D4+50"))[-2:] == [100, 4000]
