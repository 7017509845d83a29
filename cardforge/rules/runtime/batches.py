"""Whole games, played by bots, with a summary of each."""

from cardforge.rules.runtime.games import answer, lay_table, resume, seed_players
from cardforge.rules.runtime.generated import score_of
from cardforge.rules.runtime.memory import PAUSED, RANDOM, Fixed, Table, Work
from cardforge.rules.runtime.search import search
from cardforge.rules.runtime.turns import note_scores


def play_whole(key: int, draws: int) -> None:
    Work.tracking = Work.logging
    for player in range(1, Fixed.PLAYERS + 1):
        Work.tracking |= Work.player[player] != RANDOM
    seed_players(key, draws)
    lay_table(key, draws)
    resume()
    while Table.status == PAUSED:
        answer(search())


def report(word: int) -> None:
    Work.results[Work.results_used] = word
    Work.results_used += 1


def play_batch(games: int) -> None:
    """`Work.seeds` holds, for each game, two words of seed and then its players."""
    Work.results_used, Work.real = 0, 1
    for game in range(games):
        at = game * (Fixed.PLAYERS + 2)
        for player in range(1, Fixed.PLAYERS + 1):
            Work.player[player] = Work.seeds[at + 1 + player]
        play_whole(Work.seeds[at], Work.seeds[at + 1])
        summarise()


def summarise() -> None:
    """Seven words, each player's score, who was dealt each card, and the rows of scores along the way."""
    moved = 0
    for at in range(Work.score_rows * Fixed.PLAYERS):
        moved |= Work.scores[at]
    if Table.rounds_open or not Fixed.IN_ROUNDS:
        note_scores()
    rows = Work.score_rows if moved else 0
    report(Table.fault)
    report(Table.fault_line)
    report(Table.winners)
    report(Table.first)
    report(Table.round if Fixed.IN_ROUNDS else Table.turns)
    report(Table.decisions)
    report(rows)
    for player in range(1, Fixed.PLAYERS + 1):
        report(score_of(player))
    for place in range(1, Fixed.CARDS + 1):
        report(Work.dealt[place])
    for at in range(rows * Fixed.PLAYERS):
        report(Work.scores[at])
