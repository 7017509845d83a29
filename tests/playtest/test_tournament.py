import json
import shlex
import shutil
from html import unescape
from re import search

import pytest

from cardforge.jobs.steps.matches import Request
from cardforge.jobs.tournament import plan_tournament, tournament
from cardforge.playtest.match import Outcome
from cardforge.playtest.tournament.verdicts import imbalances
from tests.decks import band, card, deck_of, garden, saved

GAMES = {"smiting": {"columns": 4, "rows": 3, "opening_attacks": 2}}
FAST = ("--games", 100, "--jobs", 1)


@pytest.fixture
def line(tmp_path):
    """Save a deck for Smiting under its name."""
    return lambda name, cards=None, **keys: saved(
        tmp_path / name, cards or band(), name, **{"games": GAMES} | keys
    )


@pytest.fixture
def played(cardforge):
    def run(*words):
        result = cardforge("tournament", *words, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return run


def warnings(result):
    return [finding for finding in result["findings"] if finding["severity"] == "warning"]


def army(size=12, **odd):
    """Cards that all differ a little, and any odd ones by their numbers."""
    cards = [
        card(f"Card {n}", health=f"1D{6 + n % 2 * 2}+3", attack=f"1D6+{n % 3}", kind=f"K{n}")
        for n in range(size)
    ]
    return [each | odd.get(f"n{n}", {}) for n, each in enumerate(cards)]


def test_among_four_decks_the_one_with_tripled_health_is_named(line, played):
    decks = [line("Gu"), line("Legba"), line("Tough", band(health="6D6")), line("Agbe")]
    result = played(*decks, "--game", "smiting", *FAST)
    (warning,) = warnings(result)
    assert (warning["code"], result["ranking"][0]["name"], len(result["pairs"])) == (
        "dominant-deck",
        "Tough",
        6,
    )
    assert (
        "Tough dominates" in warning["message"]
        and "Health is 21.0 in Tough, and 7.0 in its rival; most of all in Card" in warning["message"]
    )
    assert warning["file"].endswith("deck.yaml") and "Tough" in warning["file"]
    assert result["matrix"][0] == [None, 1, 1, 1]


def test_equal_decks_get_no_warning_and_every_figure_agrees(line, played):
    result = played(*[line("Gu")] * 3, *FAST)
    assert warnings(result) == []
    assert sorted(each["name"] for each in result["ranking"]) == ["Gu (1)", "Gu (2)", "Gu (3)"]
    assert len({pair["seed"] for pair in result["pairs"]}) == 3
    for place, deck in enumerate(result["ranking"]):
        own = [each for pair in result["pairs"] for each in pair["decks"] if each["name"] == deck["name"]]
        row = [cell for cell in result["matrix"][place] if cell is not None]
        assert sorted(row) == sorted(each["win_rate"] for each in own)
        assert deck["low"] < deck["win_rate"] == pytest.approx(sum(row) / 2)


def test_the_one_card_that_decides_a_pairing_is_named_at_its_line(line, played):
    """Twelve designs on each side are more than one set of trials can tell apart."""
    strong = army(12, n4={"health": "9D12", "attack": "9D12"})
    other = [each | {"kind": f"Other {each['kind']}"} for each in army(12)]
    result = played(line("Plain", other), line("Titan", strong), *FAST)
    (warning,) = warnings(result)
    assert (warning["code"], warning["card"], warning["line"]) == ("hopeless-pairing", "Card 4", 8)
    (decider,) = result["pairs"][0]["deciding_cards"]
    assert (decider["card"], decider["deck"]) == ("Card 4", "Titan") and decider["win_rate"] < 0.6


def test_a_weak_deck_is_told_which_of_its_own_cards_lose(line, played):
    dud = {"health": "1D2", "attack": "None", "copies": 3}
    decks = [line(name, army()) for name in ("Gu", "Legba")] + [line("Duds", army(8, n1=dud, n5=dud))]
    (warning,) = warnings(played(*decks, *FAST))
    assert warning["code"] == "weak-deck" and "Duds is outclassed" in warning["message"]
    assert search(r"strengthen Card (1 and Card 5|5 and Card 1),", warning["help"])


def test_a_weak_deck_is_tried_against_a_sound_rival_and_not_a_dominant_one():
    wins = {"AB": 0.9, "AC": 0.9, "AD": 0.75, "BD": 0.7, "CD": 0.8}
    assert verdicts_on(wins) == ["dominant-deck AB", "weak-deck BD"]


def test_a_shared_file_of_cards_is_no_entrant(line, played, tmp_path):
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards" / "veve.yaml").write_text("cards:\n  - {name: Sign, type: veve, health: 1D8}\n")
    decks = [saved(tmp_path / "cards" / name, [*band(), "../veve.yaml"], name, games=GAMES) for name in "AB"]
    assert len(played(*decks, "cards/veve.yaml", "--games", 2)["pairs"]) == 1


def test_a_verdict_on_a_list_points_to_the_list(line, played, tmp_path):
    pool = line("Gu", [card("Ant", health="1D4", attack="1D4"), card("Ox", health="4D8", attack="2D8")])
    for name in ("Ant", "Ox"):
        (tmp_path / f"{name}.txt").write_text(f"6 {name}\n")
    (warning,) = warnings(played(pool, "--list", "Ant.txt", "--list", "Ox.txt", *FAST))
    assert (warning["file"], "tune" in warning["help"]) == ("Ox.txt", False)


def verdicts_on(wins, games=400):
    """`wins` has the first deck's share of each pairing, by their letters."""
    names = sorted(set("".join(wins)))
    decks = [deck_of(*band(health=f"{n + 1}D6"), name=name, games=GAMES) for n, name in enumerate(names)]
    standings = plan_tournament(decks, Request(), games).standings
    for (one, other), run in standings.runs.items():
        won = round(games * wins.get(names[one] + names[other], 0.5))
        results = ({("deck", 0): (n < won, 1), ("deck", 1): (n >= won, 1)} for n in range(games))
        run.tally.add(Outcome(1, 1, True, each, frozenset(), None, {}, None) for each in results)
    return [f"{each.code} {names[each.winner]}{names[each.loser]}" for each in imbalances(standings)]


@pytest.mark.parametrize(
    ("wins", "expected"),
    [
        ({"AB": 0.6, "AC": 0.58, "BC": 0.45}, []),
        ({"AB": 0.75}, ["dominant-deck AB"]),
        ({"AB": 0.05}, ["hopeless-pairing BA"]),
        ({"AC": 1, "BC": 0.95}, ["weak-deck BC"]),
        (
            {"AB": 0.9, "BC": 0.9, "AC": 0.1},
            ["hopeless-pairing AB", "hopeless-pairing BC", "hopeless-pairing CA"],
        ),
        ({"AB": 0.7, "AC": 0.8, "AD": 0.75}, ["dominant-deck AD"]),
        ({"AB": 0.95, "CD": 0.5}, ["hopeless-pairing AB"]),
        ({"AB": 0.9, "AC": 0.9, "AD": 0.3}, ["hopeless-pairing AB", "hopeless-pairing AC"]),
        ({"AC": 0.9, "AD": 0.9, "BC": 0.9, "BD": 0.9}, ["dominant-deck AC", "dominant-deck BC"]),
    ],
)
def test_each_imbalance_is_told_once_and_of_the_right_deck(wins, expected):
    assert verdicts_on(wins) == expected


def test_twenty_to_nothing_is_a_warning_in_a_playtest_too(cardforge, line):
    decks = line("Gu"), line("Tough", band(health="6D6"))
    said = cardforge("playtest", decks[0], "--against", decks[1], "--games", 20).stdout
    assert "warning[hopeless-pairing] In Smiting, Gu has no real chance against Tough: it wins 0%" in said


def test_the_terminal_and_the_report_show_the_matrix_and_how_to_repeat_it(cardforge, line, tmp_path):
    decks = line("Gu"), line("Legba"), saved(tmp_path / "odd", band(), "<b>Odd</b>", games=GAMES)
    first = cardforge("tournament", *decks, "--games", 9, "--rule", "rows=2", "--report", "r.html")
    assert "30 games in 3 pairings" in first.stdout and "Wins against" in first.stdout
    page = (tmp_path / "r.html").read_text("utf-8")
    assert ("<b>Odd</b>" in page, page.count('style="--edge'), "harder to remove" in page) == (False, 6, True)
    _, *again = shlex.split(unescape(search("<code>(.*)</code>", page)[1]))
    assert cardforge(*again).stdout == first.stdout


def test_the_figures_do_not_depend_on_the_workers_and_a_pairing_can_be_played_again(cardforge, line, played):
    decks = line("Gu"), line("Legba", band(attack="1D10"))
    result = played(*decks, "--games", 40, "--jobs", 1)
    assert result == played(*decks, "--games", 40, "--jobs", 2)
    (pair,) = result["pairs"]
    again = cardforge(
        "playtest", decks[0], "--against", decks[1], "--games", 40, "--seed", pair["seed"], "--json"
    )
    assert json.loads(again.stdout)["runs"][0]["decks"] == pair["decks"]


def test_every_pairing_is_played_by_the_first_decks_options(cardforge, line, tmp_path):
    decks = line("Gu"), line("Wide", games={"smiting": {"columns": 9}}), line("Usual", games={"smiting": {}})
    said = cardforge("tournament", *decks, "--games", 2, "--log", "games.jsonl").stdout
    starts = [each for each in map(json.loads, (tmp_path / "games.jsonl").open()) if each["event"] == "start"]
    assert ([start["rules"]["columns"] for start in starts], said.count("note[other-rules]")) == ([4] * 6, 2)
    assert cardforge("replay", "games.jsonl").exit_code == 0


def test_lists_from_a_pool_are_played_and_one_with_too_many_copies_is_refused(
    cardforge, line, played, tmp_path
):
    rules = {"total": 6, "copies": {"max": 3}}
    pool = (line("Gu", list_rules=rules), line("Legba", [card("Key", copies=2, health="3D6", attack="1D6")]))
    for name, text in {
        "keys": "3 Key\n3 Card 1",
        "plain": "3 Card 2\n3 Card 3",
        "greedy": "2 Card 1\n4 Key",
    }.items():
        (tmp_path / f"{name}.txt").write_text(text)
    both = (*pool, "--pool", "--list", "keys.txt", "--games", 4)
    names = {each["name"].lower() for each in played(*both, "--list", "plain.txt")["ranking"]}
    assert names == {"keys", "plain"}
    assert (
        len(played(*both)["pairs"]),
        len(played(*both, "--list", "plain.txt", "--with-decks")["pairs"]),
    ) == (3, 6)

    duel = cardforge(
        "playtest", *both, "--against-list", "plain.txt", "--log", "g.jsonl", "--report", "r.html"
    )
    _, *again = shlex.split(
        unescape(search("<code>(cardforge playtest.*)</code>", (tmp_path / "r.html").read_text("utf-8"))[1])
    )
    assert (duel.exit_code, cardforge(*again).stdout) == (0, duel.stdout)
    assert '"Key"' in (tmp_path / "g.jsonl").read_text("utf-8")
    told = cardforge("replay", "g.jsonl")
    assert (told.exit_code, "deck-changed" in told.stdout + told.stderr) == (0, False)

    for verb in (("playtest",), ("tournament", "--list", "plain.txt")):
        refused = cardforge(*verb, *pool, "--pool", "--list", "greedy.txt")
        assert (refused.exit_code, "greedy.txt:2: error" in refused.stderr) == (1, True)


@pytest.mark.parametrize("task", ["Playing", "Finding"])
def test_ctrl_c_keeps_the_games_so_far(tmp_path, task):
    def press(doing, done, total):
        if doing.startswith(task) and done >= 10:
            raise KeyboardInterrupt

    decks = [deck_of(*army(4, n0={"health": f"{n}D12"}), name=f"D{n}", games=GAMES) for n in (1, 40, 2)]
    played = tournament(decks, Request(), games=60, jobs=1, report=tmp_path / "r.html", progress=press)
    result = played.as_json()
    assert (result["interrupted"], result["games"] < 180) == (True, task == "Playing")
    assert "stopped early" in (tmp_path / "r.html").read_text("utf-8")


def test_decks_for_a_rules_file_meet_too(checkout, played, tmp_path):
    for name in ("usual", "giant"):
        shutil.copytree(checkout / "examples" / "duel", tmp_path / name)
    file = tmp_path / "giant" / "deck.yaml"
    file.write_text(
        file.read_text().replace("cost: 1, power: 1, toughness: 2", "cost: 0, power: 9, toughness: 9")
    )
    (warning,) = warnings(played("usual", "giant", "--bots", "random", "--games", 200))
    assert warning["card"] == "Scout" and "Duel (giant)" in warning["message"]


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ("age", 2, "two decks or lists"),
        ("age jo --game plant", 2, "--game smiting"),
        ("age jo --pool", 2, "--list FILE"),
        ("age jo --list a.txt --list b.txt", 2, "--pool"),
        ("age jo --players 3", 2, "for 2 players"),
        ("age nowhere", 1, "nowhere"),
        ("age garden", 1, "none of its cards has Health"),
        ("age " * 33, 1, "limit of 32"),
    ],
)
def test_what_cannot_be_played_is_refused_with_a_remedy(cardforge, tmp_path, words, status, told):
    saved(tmp_path / "garden", garden())
    result = cardforge("tournament", *words.split(), "--json", "--report", "r.html")
    assert (result.exit_code, told in result.stderr, json.loads(result.stdout)["pairs"]) == (status, True, [])
    assert not (tmp_path / "r.html").exists()


def test_building_several_decks_plays_their_tournament(cardforge, line, tmp_path):
    decks = (
        line("Gu"),
        line("Legba"),
        line("Tough", band(health="6D6")),
        saved(tmp_path / "other", garden(size=2)),
    )
    result = cardforge("build", *decks, "--games", 30, "--jobs", 1)
    assert (result.exit_code, result.stdout.count("warning[dominant-deck]")) == (0, 1)
    assert "warning[face-mismatch] Card 1 has another face in Gu" in result.stdout
    pages = {
        page.parent.name.lower(): page.read_text("utf-8") for page in (tmp_path / "output").rglob("*.html")
    }
    assert "Tough dominates" in pages["output"] and "Smiting tournament of 3 decks" in pages["output"]
    assert ("Gu against Legba" in pages["gu"], "Gu against Legba" in pages["tough"]) == (True, False)
    assert "tournament" not in pages["other"].lower()
