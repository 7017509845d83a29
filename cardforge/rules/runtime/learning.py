"""Self-play: an actor and a critic that share one network, trained by Adam after every few games."""

from math import sqrt

from cardforge.rules.runtime.basics import scrambled
from cardforge.rules.runtime.batches import play_whole
from cardforge.rules.runtime.games import reward, win_share
from cardforge.rules.runtime.memory import (
    FOURS,
    LEARNT,
    MOST_STEPS,
    RANDOM,
    RIVALS,
    Fixed,
    Four,
    Net,
    Table,
    Work,
    four_of,
)
from cardforge.rules.runtime.network import LEAK, bent, forget_spans, option_value, output_row

#: How far the credit for a result reaches back, for each decision.
_TRACE = 0.9
#: The pull towards even chances, which keeps the bot trying things, and the weight of the critic's errors.
_CURIOSITY, _CRITIC = 0.02, 2.0
_DECISIONS_TO_UPDATE, _GAMES_TO_UPDATE = 256, 3
#: One game in this many has random opponents, so that the bot also meets poor play.
_AGAINST_RANDOM = 4
#: What even the shortest game counts for, so that a tiny game is soon learnt.
_LEAST_WORK = 12_000
_FEWEST_EXAMINED = 40


def reset_optimiser() -> None:
    for at in range((Fixed.ROWS + 2) * FOURS):
        Net.slope[at], Net.mean_slope[at], Net.mean_square[at] = four_of(0.0), four_of(0.0), four_of(0.0)
    Net.updates, Net.batch, Net.batch_games, Net.spread = 0, 0, 0, 0.1


def touch(row: int) -> None:
    if not Net.is_touched[row]:
        Net.is_touched[row], Net.touched_row[Net.touched] = 1, row
        Net.touched += 1


def spread_pull(span: int, start: int) -> None:
    """Add `Net.pull`, from `start`, to the slopes of a span's features."""
    for at in range(Net.span_start[span], Net.span_start[span + 1]):
        row, amount = Net.feature_row[at], four_of(Net.feature_value[at])
        if not Net.is_touched[row // FOURS]:
            touch(row // FOURS)
        for four in range(FOURS):
            Net.slope[row + four] += Net.pull[start + four] * amount
    Net.work += 4 * (Net.span_start[span + 1] - Net.span_start[span]) + 30


def steepness(total: Four, four: int) -> Four:
    return min(four_of(1.0), max(four_of(LEAK), total * 1e9)) if four else four_of(1.0)


def learn_from(sample: int, advantage: float) -> None:
    span, options = Net.sample_span[sample], Net.sample_options[sample]
    Net.spread += (advantage * advantage - Net.spread) * 0.001
    error, push = advantage * _CRITIC, advantage / sqrt(Net.spread + 1e-6)
    for four in range(FOURS):
        total = Net.hidden[span * FOURS + four]
        Net.slope[output_row(0) + four] += bent(total, four) * error
        Net.pull[four] = steepness(total, four) * Net.weight[output_row(0) + four] * error
    mean = 0.0
    for option in range(span + 1, span + 1 + options):
        mean += Net.chance[option] * option_value(span, option)
    for option in range(span + 1, span + 1 + options):
        chosen, chance = option == span + 1 + Net.sample_choice[sample], Net.chance[option]
        pull = push * (chosen - chance) - _CURIOSITY * chance * (option_value(span, option) - mean)
        if max(pull, -pull) < 0.0005:
            continue
        for four in range(FOURS):
            total = Net.hidden[span * FOURS + four] + Net.hidden[option * FOURS + four]
            Net.slope[output_row(1) + four] += bent(total, four) * pull
            Net.pull[FOURS + four] = steepness(total, four) * Net.weight[output_row(1) + four] * pull
            Net.pull[four] += Net.pull[FOURS + four]
        spread_pull(option, FOURS)
    spread_pull(span, 0)


def update() -> None:
    touch(Fixed.ROWS)
    touch(Fixed.ROWS + 1)
    Net.updates += 1
    rate = Net.rate * min(1.0, Net.updates / 30.0)
    for each in range(Net.touched):
        row = Net.touched_row[each]
        Net.is_touched[row] = 0
        for at in range(row * FOURS, (row + 1) * FOURS):
            slope = Net.slope[at] / Net.batch
            Net.mean_slope[at] = Net.mean_slope[at] * 0.8 + slope * 0.2 + 1e-12
            Net.mean_square[at] = Net.mean_square[at] * 0.99 + slope * slope * 0.01 + 1e-12
            Net.weight[at] += Net.mean_slope[at] * rate / (sqrt(Net.mean_square[at]) + 1e-4)
            Net.slope[at] = four_of(0.0)
    Net.work += 20 * Net.touched
    Net.touched, Net.batch, Net.batch_games = 0, 0, 0


def play_counted(seed: int, game: int, learner: int) -> None:
    """With a `learner`, the other sides play at random."""
    for player in range(1, Fixed.PLAYERS + 1):
        rival = learner and Fixed.team_of[player] != Fixed.team_of[learner]
        Work.player[player] = RANDOM if rival else LEARNT
    Work.real, Work.logging, Work.watching, Net.samples = 0, 0, 0, 0
    forget_spans(0)
    least = Net.work + _LEAST_WORK
    play_whole(scrambled(seed), scrambled(game))
    Net.work += MOST_STEPS - max(Table.steps, Table.steps_at_fault) + 30 * Table.decisions
    Net.work = max(Net.work, least)


def practise(seed: int, game: int, work: int) -> int:
    """Play and learn, from this game's number on, until so much work is done. Give the next number."""
    Net.work, Net.learning, Net.sharpness = 0, 1, 1.0
    while Net.work < work:
        game += 1
        mixed = game % _AGAINST_RANDOM == 0 and Fixed.CONTEST == RIVALS
        play_counted(seed, game, 1 + game // _AGAINST_RANDOM % Fixed.PLAYERS if mixed else 0)
        for player in range(1, Fixed.PLAYERS + 1):
            Net.next_value[player], Net.advantage[player] = reward(player), 0.0
        for sample in range(Net.samples - 1, -1 if not Net.measuring else Net.samples, -1):
            player, value = Net.sample_player[sample], Net.sample_value[sample]
            Net.advantage[player] = Net.next_value[player] - value + _TRACE * Net.advantage[player]
            Net.next_value[player] = value
            learn_from(sample, Net.advantage[player])
            Net.batch += 1
        Net.batch_games += 1
        if Net.batch >= _DECISIONS_TO_UPDATE and Net.batch_games >= _GAMES_TO_UPDATE:
            update()
    Net.learning = 0
    forget_spans(0)
    return game


def examine(seed: int, games: int, work: int, at_random: int) -> int:
    """Play the learnt bot, or a random one, against random ones. Give how many games the work allowed.

    `Work.gain` then holds the sums of its wins and its rewards, and `Work.gain_squared` of their squares.
    """
    Net.work, played = 0, 0
    Work.gain[0], Work.gain[1], Work.gain_squared[0], Work.gain_squared[1] = 0.0, 0.0, 0.0, 0.0
    sharpness = Net.sharpness
    Net.sharpness = 0.0 if at_random else sharpness
    while played < games and Net.work < (work if played >= _FEWEST_EXAMINED else 8 * work):
        player = 1 + played % Fixed.PLAYERS
        play_counted(seed, played, player if Fixed.CONTEST == RIVALS else 0)
        won, worth = win_share(player), reward(player)
        Work.gain[0], Work.gain[1] = Work.gain[0] + won, Work.gain[1] + worth
        Work.gain_squared[0] += won * won
        Work.gain_squared[1] += worth * worth
        played += 1
    Net.sharpness = sharpness
    return played
