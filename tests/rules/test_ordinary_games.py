"""Each game's logs, followed here by its rules as people know them."""

from collections import Counter, defaultdict

import pytest

from cardforge import lint_deck, load_deck, playtest_deck, testing
from cardforge.games import registry
from cardforge.jobs.new import KINDS

GAMES = ("go-fish", "blackjack", "spades", "last-card", "masquerade", "duel", "lanterns", "klondike", "bluff")


class Table:
    """Iterating gives each event, with the piles and values as they stood just before it."""

    def __init__(self, deck, events):
        self.events, self.cards = events, {card.name: card for card in deck.cards}
        self.piles, self.values, self.turn = defaultdict(list), defaultdict(int), None

    def __iter__(self):
        for event in self.events:
            yield event
            if event["event"] == "move":
                source = self.piles[event["from"], event["from_seat"]]
                if event["card"] in source:
                    source.remove(event["card"])
                self.piles[event["to"], event["to_seat"]].append(event["card"])
            elif event["event"] == "set":
                self.values[event["name"], *event["of"].values()] = next(iter(event["to"].values()))
            elif event["event"] == "turn":
                self.turn = event["seat"]

    def field(self, name, pile, seat=None):
        return [self.cards[card].fields.get(name) for card in self.piles[pile, seat]]

    def of(self, event, name):
        return self.cards[event["card"]].fields.get(name)


def moves(event, source, target):
    return event["event"] == "move" and event["from"].startswith(source) and event["to"].startswith(target)


@pytest.fixture
def tables(example, logs):
    return lambda name, players, games=30: [
        Table(example(name), events) for events in logs(name, players, games)
    ]


@pytest.mark.parametrize("name", GAMES)
def test_each_is_short_sound_and_conforms(example, short_lessons, monkeypatch, name):
    deck = example(name)
    spec = registry.find(name, deck)
    assert len(spec.file.text.splitlines()) < 100
    assert lint_deck(deck) == []
    monkeypatch.setattr(testing, "_DECISIONS", 30)
    monkeypatch.setattr(type(spec), "player_counts", lambda *_: [spec.players[-1]])
    testing.check_conformance(spec, deck, games=2)


def test_go_fish_gives_another_turn_just_for_a_catch_and_ends_with_13_books(tables):
    for table in tables("go-fish", 3, 10):
        asked = caught = False
        for event in table:
            if event["event"] == "turn":
                assert table.turn is None or event["seat"] == (table.turn + (not caught)) % 3
                asked = caught = False
            elif event["event"] == "choice":
                asked = True
            elif event["event"] == "set" and event["name"] == "wish":
                assert event["to"]["number"] in table.field("rank", "hand", table.turn)
            elif moves(event, "hand", "hand"):
                caught = True
                assert table.of(event, "rank") == table.values["wish",]
            elif moves(event, "pond", "hand") and asked:
                caught = table.of(event, "rank") == table.values["wish",]
        books = Counter((seat, rank) for seat in range(3) for rank in table.field("rank", "shelf", seat))
        assert list(books.values()) == [4] * 13


def blackjack_count(ranks):
    low = sum(1 if rank == 14 else min(rank, 10) for rank in ranks)
    return low + 10 * (14 in ranks and low <= 11)


def test_blackjack_pays_each_player_against_the_house(tables):
    for table in tables("blackjack", 2):
        chips, rounds = [20, 20], 0
        for event in table:
            if moves(event, "deck", "house") and len(table.piles["house", None]) >= 2:
                assert blackjack_count(table.field("rank", "house")) < 17
            if event["event"] == "end" or (event["event"] == "round" and event["number"] > 1):
                house, rounds = blackjack_count(table.field("rank", "house")), rounds + 1
                for seat in (0, 1):
                    ranks, bet = table.field("rank", "hand", seat), table.values["bet", seat]
                    mine = blackjack_count(ranks)
                    won = (
                        -1
                        if mine > 21
                        else 1.5
                        if (mine, len(ranks)) == (21, 2)
                        else 1
                        if house > 21
                        else (mine > house) - (mine < house)
                    )
                    chips[seat] = max(0, chips[seat] + won * bet)
        assert rounds == 5
        assert event["winners"] == [seat for seat in (0, 1) if chips[seat] > 20]


def test_in_spades_suit_is_followed_trumps_win_and_teams_score(tables):
    for table in tables("spades", 4, 10):
        trick, tricks, points, bags = [], [], [0, 0], [0, 0]
        for event in table:
            if moves(event, "hand", "spot"):
                seat, suit = event["from_seat"], table.of(event, "suit")
                assert trick or not tricks or seat == tricks[-1]
                assert (
                    not trick or suit == trick[0][1] or trick[0][1] not in table.field("suit", "hand", seat)
                )
                trick.append((seat, suit, table.of(event, "rank")))
            if len(trick) == 4:
                best = max((suit == "Spades", suit == trick[0][1], rank, seat) for seat, suit, rank in trick)
                trick, tricks = [], [*tricks, best[-1]]
            if len(tricks) == 13:
                for team in (0, 1):
                    bid = table.values["bid", team] + table.values["bid", team + 2]
                    over = sum(seat % 2 == team for seat in tricks) - bid
                    bags[team] += max(0, over)
                    points[team] += (10 if over >= 0 else -10) * bid - 100 * (bags[team] >= 10)
                    bags[team] -= 10 * (bags[team] >= 10)
                tricks = []
        assert event["winners"] == [seat for seat in range(4) if points[seat % 2] == max(points)]


def test_a_team_game_is_judged_by_teams(example):
    played = playtest_deck(example("spades"), players=4, bots=["random"], games=400, jobs=1)
    rates = [seat["win_rate"] for seat in played["seats"]]
    assert (rates[:2], sum(rates[:2])) == (rates[2:], pytest.approx(1))
    assert played["answers"]["Is any card broken?"].startswith("No. The strongest is Ace of Spades")


def test_in_last_card_turns_are_skipped_and_reversed(tables):
    seen = Counter()
    for table in tables("last-card", 4):
        way, seats = 1, 1
        for event in table:
            if event["event"] == "turn":
                assert table.turn is None or event["seat"] == (table.turn + way * seats) % 4
                seats = 1
            elif moves(event, "hand", "discards"):
                kind = table.cards[event["card"]].type
                way, seats = -way if kind == "reverse" else way, 1 + (kind == "skip")
                seen[kind] += 1
        assert not table.piles["hand", event["winners"][0]]
    assert min(seen[kind] for kind in ("skip", "reverse", "penalty")) > 20


def test_in_masquerade_the_protected_are_safe_and_those_who_leave_draw_nothing(tables):
    left = 0
    for table in tables("masquerade", 3, 200):
        out = set()
        for event in table:
            if event["event"] == "out":
                assert not table.values["protected", event["seat"]]
                out.add(event["seat"])
            elif moves(event, "deck", "hand") or event["event"] == "turn":
                assert event.get("to_seat", event.get("seat")) not in out
            elif (
                moves(event, "hand", "discards")
                and event["card"] == "Marshal"
                and event["from_seat"] == table.turn
            ):
                assert "Duchess" not in table.piles["hand", table.turn]
        assert out.isdisjoint(event["winners"])
        left += len(out)
    assert left > 100


def test_in_a_duel_gear_adds_power_and_falls_with_its_bearer_and_the_owner_of_a_dead_card_draws(tables):
    seen = Counter()
    for table in tables("duel", 2, 60):
        dead = None
        for event in table:
            if moves(event, "field", "graveyard"):
                assert event["card"] != "Sabre" or dead
                dead = event if event["card"] != "Sabre" else dead
                seen[event["card"]] += 1
            elif event["event"] == "ability" and event["card"] == "Archivist":
                assert (dead["card"], dead["to_seat"]) == ("Archivist", event["seat"])
                seen["draws"] += 1
            elif event["event"] == "set" and event["name"] == "life":
                seen[event["was"] - event["to"]["number"]] += 1
    assert seen["draws"] == seen["Archivist"] > 10
    # No creature has a printed power of 5, and no spell deals it.
    assert min(seen["Sabre"], seen[5]) > 3


def test_lanterns_are_lit_in_order_and_all_win_or_lose_together(tables):
    for table in tables("lanterns", 3, 60):
        for event in table:
            if moves(event, "hand", "sky"):
                assert table.of(event, "rank") == 1 + table.field("colour", "sky").count(
                    table.of(event, "colour")
                )
            elif moves(event, "deck", "hand"):
                assert event["seen"] == [seat for seat in range(3) if seat != event["to_seat"]]
        assert event["winners"] == [0, 1, 2] * (len(table.piles["sky", None]) == 7)


def test_klondike_is_dealt_in_steps_and_built_by_its_rules(tables):
    seen = Counter()
    for table in tables("klondike", 1):
        for event in table:
            if event["event"] == "turn" and event["number"] == 1:
                assert [len(table.piles[f"stacks {n}", None]) for n in range(1, 8)] == [1, 2, 3, 4, 5, 6, 7]
            if table.turn is None or not (moves(event, "", "stacks") or moves(event, "", "foundations")):
                continue
            height, suit = (table.of(event, "rank") - 1) % 13 + 1, table.of(event, "suit")
            under = [(rank - 1) % 13 + 1 for rank in table.field("rank", event["to"])[-1:]]
            suits = table.field("suit", event["to"])[-1:]
            if event["to"].startswith("stacks"):
                assert under == [height + 1] * (height < 13)
                assert all((each[0] in "HD") != (suit[0] in "HD") for each in suits)
            else:
                assert (under, suits) == ([height - 1] * (height > 1), [suit] * (height > 1))
            seen[event["to"][0]] += 1
    assert min(seen["s"], seen["f"]) > 50


@pytest.mark.parametrize("kind", KINDS)
def test_each_starter_has_no_warning_and_prints_and_plays(cardforge, tmp_path, kind):
    assert cardforge("new", "mine", "--game", kind).exit_code == 0
    deck = load_deck(tmp_path / "mine")
    assert (deck.name, lint_deck(deck)) == ("Mine", [])
    assert cardforge("print", "mine", "--only", deck.cards[-1].name, "-o", "card.pdf").exit_code == 0
    played = playtest_deck(deck, players=4 if kind == "trick-taking" else 2, bots=["random"], games=5, jobs=1)
    assert played["unfinished"] == 0
