"""Whole games, played by bots, with a summary of each."""

from cardforge.rules.runtime.games import answer, lay_table, resume, seed_players, work_of_game
from cardforge.rules.runtime.generated import score_of
from cardforge.rules.runtime.luck import begin_luck, end_deal, row_size
from cardforge.rules.runtime.memory import (
    LUCK_OF_A_BATCH,
    MOST_EVENTS,
    PAUSED,
    RANDOM,
    Fixed,
    Net,
    Table,
    Work,
)
from cardforge.rules.runtime.runs.search import search
from cardforge.rules.runtime.turns import note_scores


def begin_game(key: int, draws: int) -> None:
    Work.tracking = Work.logging
    for player in range(1, Fixed.PLAYERS + 1):
        Work.tracking |= Work.player[player] != RANDOM
    seed_players(key, draws)
    lay_table(key, draws)
    resume()


def play_whole(key: int, draws: int) -> None:
    begin_game(key, draws)
    while Table.status == PAUSED:
        answer(search())


def report(word: int) -> None:
    Work.results[Work.results_used] = word
    Work.results_used += 1


def play_batch(games: int) -> None:
    """`Work.seeds` holds each game's two words of seed and its players. It stops early if notes pile up."""
    Work.results_used, Work.luck_used, Work.real, Work.watching = 0, 0, 1, not Work.varied
    for game in range(games):
        if Work.logged > MOST_EVENTS or Work.luck_used > LUCK_OF_A_BATCH:
            return
        Work.twin, Net.work = Work.twins[game], 0
        begin_luck()
        at = game * (Fixed.PLAYERS + 2)
        for player in range(1, Fixed.PLAYERS + 1):
            Work.player[player] = Work.seeds[at + 1 + player]
        play_whole(Work.seeds[at], Work.seeds[at + 1])
        summarise()


def summarise() -> None:
    """Ten words, each player's score, who was dealt each card, and the rows of scores along the way."""
    moved = 0
    for at in range(Work.score_rows * Fixed.PLAYERS):
        moved |= Work.scores[at]
    if Table.rounds_open or not Fixed.IN_ROUNDS:
        note_scores()
    rows = Work.score_rows if moved else 0
    report(Table.fault)
    report(Table.fault_line)
    report(Table.winners)
    report(max(1, Table.first))
    report(Table.round if Fixed.IN_ROUNDS else Table.turns)
    report(Table.decisions)
    report(rows)
    report(Work.logged)
    if Work.dealing:
        end_deal(1)
    Work.luck_used += Work.luck_rows * row_size()
    report(Work.luck_used)
    report(work_of_game() + Net.work)
    for player in range(1, Fixed.PLAYERS + 1):
        report(score_of(player))
    for place in range(1, Fixed.CARDS + 1):
        report(Work.dealt[place])
    for at in range(rows * Fixed.PLAYERS):
        report(Work.scores[at])
