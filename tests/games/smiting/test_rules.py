import pytest

from cardforge import load_deck
from cardforge.engine.game import OVER
from cardforge.games.smiting import SPEC
from cardforge.jobs.playtest import playtest
from cardforge.jobs.steps.matches import Request
from tests.decks import band, card, deck_of
from tests.games.table import Table

ARMOUR = "This card takes 1 less damage from each attack."
NO_BLOCK, QUICK = next(each.abilities for each in load_deck("age").cards if each.name == "Age Veve 2")
DECK = deck_of(
    card("Spear", health="1D6", attack="1D4+2", copies=6),
    card("Wall", health="1D6", copies=6),
    card("Shell", "This card takes 100 less damage from each attack.", health="1D6", copies=2),
    card("Hide", ARMOUR, health="1D6"),
    card("Moss", "At the start of your turn, this card regains 1D4+20 Health.", health="1D6"),
    card("Totem", "Cards beside this card deal 10 extra damage.", type="enhance", health="1D6", copies=2),
    card("Veve", NO_BLOCK, QUICK, type="veve", health="1D10"),
    card("Bold", QUICK, type="veve", health="1D10"),
    card("Slow", NO_BLOCK, type="veve", health="1D10"),
)


def facing(mine, theirs, health=50, deck=DECK, **rules):
    """Each side is up to four columns, front card first, as "Spear Wall". Seat 0 starts its first turn."""
    table = Table(
        "smiting",
        [deck] * 2,
        2,
        lambda it: "swap" in it.state.asked and it.state.to_act == 1,
        columns=4,
        **rules,
    )
    with table.changing():
        titles = table.machine.module.card_numbers
        for seat, side in enumerate((mine, theirs)):
            places = sorted(
                (row, at, name) for at, names in enumerate(side) for row, name in enumerate(names.split(), 1)
            )
            for (row, column, _), number in zip(
                places, table.lay("grid", seat, *(it[2] for it in places)), strict=True
            ):
                table.array("Table.row")[number], table.array("Table.column")[number] = row, column
                table.state.watcher.move(number, column)
                for title in ("Health", "full Health"):
                    table.array("Table.card_numbers")[number * len(titles) + titles.index(title)] = health
    return table.choose("Do not swap") if table.state.options and "swap" in table.state.asked else table


def attack(table, column=1, block=None):
    """Columns count from 1, as they are shown."""
    table.choose(next(each for each in table.choices() if each.endswith(f"column {column}")))
    if table.state.to_act != OVER and "block" in table.state.asked:
        table.choose(f"Block with {block}" if block else "Do not block")
    return table


def wins(deck, other, games=200):
    request = Request(
        "smiting", bots=["heuristic"], against=other, rules={"columns": 4, "rows": 3, "opening_attacks": 2}
    )
    return playtest(deck, request, games=games, jobs=1).as_json()["decks"][0]


def test_cards_with_health_are_laid_front_row_first_with_at_least_one_health():
    deck = deck_of(card("Frail", health="1D4-9", attack="1D4", copies=10), card("Idea", copies=9))
    table = Table("smiting", [deck, deck], 2, columns=4)
    assert table.told("grid")[0]["columns"][1] == [[["Frail", 1]] * rows for rows in (3, 3, 2, 2)]
    firsts = {
        Table("smiting", [deck, deck], 2, lambda it, seat=seat: it.state.first == seat, columns=4).state.asked
        for seat in (0, 1)
    }
    assert all("may attack" in asked for asked in firsts), "on a tie nobody swaps, and either may start"


def test_the_stronger_front_row_may_swap_and_the_other_goes_first():
    table = Table("smiting", [deck_of(*band(health="1D20+40")), deck_of(*band())], 2, columns=3, rows=2)
    (one, _, other), _ = table.told("grid")[0]["columns"]
    assert (table.state.to_act, len(table.choices()), len(one)) == (0, 4, 2)
    table.choose(f"Swap {one[0][0]} (1) and {other[0][0]} (3)")
    assert table.told("swap") == [{"seat": 0, "cards": [one[0][0], other[0][0]], "columns": [0, 2]}]
    assert table.state.to_act == table.state.first == table.told("first")[0]["seat"] == 1


def test_the_foremost_ready_attacker_hits_the_facing_card_and_the_next_attacks_while_it_rests():
    table, rows = facing(["Wall Spear Spear"], ["Wall"]), []
    for _ in range(3):
        rows += [table.view.own.units[blow.attacker].row for blow in table.view.own.blows.values()]
        attack(table)
    assert rows == [1, 2, 1]
    assert table.told("damage")[-1]["health"] == 50 - sum(event["damage"] for event in table.told("damage"))


def test_facing_an_empty_column_the_attacker_chooses_a_nearest_one():
    table = facing(["", "Spear"], ["Wall", "", "Wall", "Wall"])
    assert [*table.choices()] == ["Do not attack", *(f"Attack Wall (50/50) in column {n}" for n in (1, 3))]


def test_only_the_games_first_turn_has_a_limit():
    table = facing(["Spear"] * 3, ["Spear"] * 3, opening_attacks=2)
    for column in (1, 2, 1, 2, 3):
        attack(table, column)
    assert [event["seat"] for event in table.told("attack")] == [0, 0, 1, 1, 1]


def test_a_card_beside_or_behind_blocks_takes_the_damage_and_misses_its_turn():
    table = facing(["", "Spear"], ["Spear", "Wall Wall Wall", "Wall", "Wall"]).choose("Attack")
    assert [each[-1] for each in table.choices()][1:] == ["1", "2", "3"]
    table.choose("Block with Spear")
    assert [event["card"] for event in table.told("damage")] == ["Spear"]
    assert (table.state.to_act, len(table.told("turn"))) == (1, 4)


def test_a_column_closes_up_and_an_empty_grid_loses():
    table = attack(facing(["Spear", "Spear"], ["Hide Wall"], health=1))
    assert table.pile("grid", 1) == ["Wall"]
    assert (attack(table).state.to_act, table.state.winners) == (OVER, (0,))


def test_with_no_attack_left_the_greater_health_wins():
    assert facing(["Wall"], ["Wall Wall"]).state.winners == (1,)


def test_a_stalled_game_is_decided_by_health():
    table = facing(["Spear"], ["Shell Shell"], stall_turns=6)
    while table.state.to_act != OVER:
        attack(table)
    assert (table.state.rounds, table.state.winners) == (6, (1,))


def first_damage(mine, theirs, column=1):
    return attack(facing(mine, theirs), column).told("damage")[0]["damage"]


def test_armour_takes_less_but_never_heals():
    assert first_damage(["Spear"], ["Hide"]) == first_damage(["Spear"], ["Wall"]) - 1
    assert first_damage(["Spear"], ["Shell"]) == 0


def test_totems_beside_add_up_and_one_behind_does_nothing():
    plain = first_damage(["Wall", "Spear Totem", "Wall Totem"], ["", "Wall"], 2)
    assert plain <= 6
    assert first_damage(["Totem", "Spear", "Totem"], ["", "Wall"], 2) == plain + 20


def test_regaining_stops_at_the_rolled_health_and_is_told_only_when_it_happens():
    table = attack(facing(["Spear"], ["Moss"]))
    assert table.told("damage")[0]["health"] < 50
    assert table.told("regain") == [{"seat": 1, "card": "Moss", "health": 50}] and not table.told("ability")


@pytest.mark.parametrize(
    ("name", "blocks"), [("Veve", [False, True]), ("Bold", [True, True]), ("Slow", [False, False])]
)
def test_whether_a_veve_that_has_blocked_may_block_again_that_turn_and_in_the_next(name, blocks):
    table = attack(facing(["Spear Spear", "", "Spear"], ["Wall", name, "Wall"]), 1, name)
    able = []
    for column in (3, 1):
        able.append(
            any(line.startswith(name) and "may block" in line for line in table.words.brief(table.view))
        )
        attack(table, column)
    assert able == blocks


def test_an_ex_ability_is_offered_first_and_an_attached_card_is_shown_with_its_host():
    cards = [
        card("Mage", "EX: Deal 2 damage to target enemy.", health="1D6", attack="1D4", copies=5),
        card("Charm", "Enhanced Exemplar gets +2 Health.", type="enhance"),
    ]
    assert [each.code for each in SPEC.check(deck_of(*cards), SPEC.options(rows=1, columns=4))] == []
    table = Table("smiting", [deck_of(*cards)] * 2, 2, columns=4, rows=1)
    while "As often" not in table.state.asked:
        table.state.apply(table.state.legal_actions()[0])
    assert sum(line.count("+Charm") for line in table.words.view(table.view)) == 2
    first, use, *_ = table.choices()
    assert (first, use[:10], use[-15:]) == ("Go on to the attacks", "Use Mage (", "column 1, row 1")
    table.choose(use).choose(next(iter(table.choices())))
    story = table.words.paragraph(table.state.record.events)
    assert 'announces Mage: "EX: Deal 2 damage to target enemy."' in story and "Mage takes 2 damage" in story


def test_twin_decks_each_win_about_half():
    twin = wins(deck_of(*band()), deck_of(*band()), 400)
    assert twin["low"] < 0.5 < twin["high"]


def test_three_times_the_health_wins_nine_in_ten():
    assert wins(deck_of(*band(health="3D8")), deck_of(*band(health="1D8")))["low"] > 0.9


def test_taking_less_damage_clearly_wins():
    assert wins(deck_of(*band(ARMOUR)), deck_of(*band()))["low"] > 0.6


@pytest.mark.parametrize(("deck", "other", "answer"), [("age", "jo", "Yes."), ("jo", "age", "No,")])
def test_the_report_says_which_deck_is_harder_to_remove(cardforge, tmp_path, deck, other, answer):
    cardforge("playtest", deck, "--game", "smiting", "--against", other, "--games", 20, "--report", "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert f"’s First Deck?</dt><dd>{answer}" in page
    assert "provisional" in page
    assert "How long each card lasts" in page
    assert "Is it fair?" not in page


def test_lint_names_what_a_deck_lacks():
    def codes(*cards):
        return [finding.code for finding in SPEC.check(deck_of(*cards), SPEC.options(rows=1))]

    assert codes(*band()) == []
    assert codes(card("Idea")) == ["unplayable"]
    assert codes(*band(), card("Ghost", attack="1D6")) == ["sits-out"]
    assert codes(card("Wall", health="1D6")) == ["no-attack", "short-grid"]


def test_hitting_harder_does_not_make_a_deck_harder_to_remove():
    request = Request("smiting", bots=["heuristic"], against=deck_of(*band()), rules={"columns": 4})
    answers = playtest(deck_of(*band(attack="3D8")), request, games=100, jobs=1).as_json()["answers"]
    assert answers["Is Test (A) harder to remove than Test (B)?"].startswith("Not clearly.")
