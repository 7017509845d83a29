import json

import pytest

from cardforge import load_deck, playtest_deck
from cardforge.games import registry
from cardforge.jobs.steps.matches import Request
from cardforge.jobs.tune import FRESH, tune
from cardforge.model.edits import edited
from cardforge.playtest.match import Match, Outcome
from cardforge.playtest.tally import Tally
from cardforge.playtest.tuning.goals import Goals
from cardforge.playtest.tuning.moves import moves
from tests.decks import band, card, deck_of, garden, saved

PLANT = registry.find("plant")
QUICK = ("--players", 3, "--games", 200)


@pytest.fixture
def flawed(tmp_path):
    cards = [*garden(size=20), card("Odd", "This card scores 40 extra points.", growth=4)]
    return saved(
        tmp_path / "deck",
        cards,
        games={"plant": {"target": 12}},
        thresholds={"seat": 30, "card": 20, "strength": 100},
    )


def tuned(cardforge, *words):
    result = cardforge("tune", *words, "--json")
    return result.exit_code, json.loads(result.stdout)


def warnings(run):
    return [finding["code"] for finding in run["findings"] if finding["severity"] == "warning"]


def test_a_broken_card_is_mended_by_one_edit_that_is_proved_on_other_seeds(cardforge, flawed, tmp_path):
    original = (flawed / "deck.yaml").read_text()
    status, result = tuned(cardforge, flawed, *QUICK, "-o", "mended")
    (edit,) = result["edits"]
    assert (status, result["verified"], edit["card"]) == (0, True, "Odd")
    assert (warnings(result["before"]), warnings(result["after"])) == (["strong-card"], [])
    assert result["before"]["seed"] == result["after"]["seed"] != 1
    assert int(edit["new"].split()[3]) <= 6
    assert edit["old"] in original.splitlines()[edit["line"] - 1]
    assert (tmp_path / "mended" / "deck.yaml").read_text() == original.replace(edit["old"], edit["new"])
    assert (flawed / "deck.yaml").read_text() == original
    assert warnings(playtest_deck("mended", players=3, games=200, seed=99, jobs=1)) == []


def test_when_nothing_may_change_it_says_so_and_writes_nothing(cardforge, flawed, tmp_path):
    locks = [word for lock in ("abilities", "growth", "copies", "rules") for word in ("--lock", lock)]
    result = cardforge("tune", flawed, *QUICK, *locks, "-o", "mended")
    assert (result.exit_code, "Nothing that was tried helps" in result.stdout) == (1, True)
    assert "Not yet right: Odd’s worth beyond a typical card" in result.stdout
    assert not (tmp_path / "mended").exists()


def test_the_search_goes_on_when_a_bot_that_has_learnt_the_edit_undoes_it(tmp_path):
    """If equal scores may follow each other, every card fits, and good players tie for ever."""
    cards = [card(f"Card {n}", kind=f"Kind {n % 3}", growth=7, copies=2) for n in range(15)]
    deck = load_deck(saved(tmp_path / "deck", cards, games={"plant": {"target": 20, "max_rounds": 12}}))
    result = tune(deck, Request(players=3), Goals(), tmp_path / "mended", games=48, jobs=1)
    assert result.result == "mended"
    assert result.after[0].match.seed > 2 * FRESH


def test_the_budget_is_kept(cardforge, flawed):
    status, result = tuned(cardforge, flawed, *QUICK, "--budget", 10)
    played = result["before"]["games"] + result["before"]["further_games"]
    assert (status, result["verified"], result["games"]) == (1, False, played)


def test_a_sound_deck_is_left_alone(cardforge, tmp_path):
    status, result = tuned(
        cardforge,
        saved(tmp_path / "d", garden(size=24), thresholds={"seat": 30}, games={"plant": {"target": 20}}),
        *QUICK,
    )
    assert (status, result["edits"], result["verified"], result["output"]) == (0, [], True, None)


def test_a_win_rate_against_another_deck_is_reached(cardforge, tmp_path):
    games = {"smiting": {"columns": 3, "rows": 2, "opening_attacks": 1}}
    weak, rival = (saved(tmp_path / h, band(health=h), games=games) for h in ("1D6", "2D6"))
    status, result = tuned(cardforge, weak, "--against", rival, "--win-rate", "35-65", "--games", 200)
    assert status == 0
    assert result["before"]["decks"][0]["win_rate"] < 0.35 < result["after"]["decks"][0]["win_rate"] < 0.65


def test_a_hopeless_pairing_is_mended_with_no_goal_given(cardforge, tmp_path):
    games = {"smiting": {"columns": 3, "rows": 2, "opening_attacks": 1}}
    weak, rival = (saved(tmp_path / h, band(health=h), games=games) for h in ("1D4", "3D6"))
    status, result = tuned(cardforge, weak, "--against", rival, "--games", 100)
    assert [finding["code"] for finding in result["before"]["findings"]] == ["hopeless-pairing"]
    assert (status, result["after"]["decks"][0]["win_rate"] > 0.2) == (0, True)


def test_ctrl_c_keeps_the_best_so_far_as_unverified(flawed, tmp_path):
    def press(task, done, total):
        if task.startswith("Making"):
            raise KeyboardInterrupt

    result = tune(
        load_deck(flawed), Request(players=3), Goals(), tmp_path / "out", games=200, jobs=1, progress=press
    )
    assert (result.result, result.verified, result.as_json()["after"]) == ("interrupted", False, None)
    assert load_deck(tmp_path / "out").cards[-1].abilities == (result.edits[0].new,)


@pytest.mark.parametrize(("words", "said"), [
    (["--lock", "Od"], 'did you mean "Odd"?'),
    (["--length", "five"], "--length 4-6"),
    (["--win-rate", "45-55"], "--against"),
    (["-o", "deck"], "deck"),
])  # fmt: skip
def test_a_bad_request_is_refused_before_any_game(cardforge, flawed, words, said):
    result = cardforge("tune", flawed, *words)
    assert (result.exit_code > 0, said in result.stderr, "Playing" in result.stderr) == (True, True, False)


def test_no_move_breaks_the_total_the_required_copies_or_a_lock():
    cards = [
        *garden({1: "This card scores 3 extra points."}),
        card("Clay", type="material", growth=3, copies=4),
    ]
    required = {"exemplar": {"min": 1, "max": 3}, "Card 2": 2}
    deck = deck_of(*cards, total=28, required_copies=required)
    found = moves(deck, PLANT, {"deal": "even"}, ["card 3", "Card 1.growth", "target"])
    assert {move.kind for move in found} == {"games", "abilities", "growth", "copies"}
    for move in found:
        after = edited(deck, move.edits)
        assert (after.size, after.cards[0].growth, after.cards[1].copies, after.cards[2]) == (
            28,
            1,
            2,
            deck.cards[2],
        )
        assert all(1 <= each.copies <= 3 for each in after.cards[:-1])
        assert {"target", "deal", "max_rounds"}.isdisjoint(after.games.get("plant", {}))


def test_an_edited_sentence_keeps_its_grammar():
    deck = deck_of(
        card("A", "This card scores 2 extra points."), card("B", "This card scores one extra point.")
    )
    sentences = {move.edits[0].new for move in moves(deck, PLANT, {}, ["rules", "copies"])}
    assert {"This card scores 1 extra point.", "This card scores 2 extra points."} <= sentences


def test_every_number_of_any_ability_can_be_changed():
    text = "EX: Deal 1D6 damage to up to two enemies, then heal this card by 3."
    deck = deck_of(card("A", text, health="1D6", attack="1D6"))
    new = {
        move.edits[0].new
        for move in moves(deck, registry.find("smiting"), {}, [])
        if move.kind == "abilities"
    }
    assert {text.replace("1D6", "2D6"), text.replace("two", "4"), text.replace("by 3", "by 6")} <= new


def test_a_score_that_every_card_shares_can_be_spread_out():
    spreads = [move for move in moves(deck_of(*garden(growth=7)), PLANT, {}, []) if move.spreads]
    assert len({each.growth for each in edited(deck_of(*garden(growth=7)), spreads[-1].edits).cards}) == 12


def test_making_games_very_long_is_no_mend():
    def lasting(rounds):
        tally = Tally(Match("plant", (deck_of(*garden()),), {}, ("heuristic",) * 2, 1))
        seats = [{("seat", 0): (won, 1), ("seat", 1): (1 - won, 1)} for won in (0, 1)]
        tally.add(
            Outcome(rounds, 1, True, {("length",): (rounds, 1), **each}, frozenset(), None, {}, None)
            for each in seats
        )
        return tally

    goals = Goals()
    goals.start_from(lasting(5))
    assert goals.misses(lasting(20)) == []
    assert [miss.key for miss in goals.misses(lasting(40))] == [("length",)]
