"""Self-play: an actor and a critic, trained by RMSprop after every few hundred decisions."""

from math import sqrt

from cardforge.rules.runtime.basics import scrambled
from cardforge.rules.runtime.features import CRITIC, MARK, OUTPUT, goal_lead
from cardforge.rules.runtime.games import answer, reward, win_share, work_of_game
from cardforge.rules.runtime.memory import (
    FOURS,
    LEARNT,
    MOST_ADVICE,
    OVER,
    PAUSED,
    RANDOM,
    RIVALS,
    Fixed,
    Four,
    Net,
    Table,
    Work,
    four_of,
    lanes_total,
)
from cardforge.rules.runtime.network import LEAK, bent, forget_spans, learnt_choice, scaled
from cardforge.rules.runtime.runs.batches import begin_game
from cardforge.rules.runtime.turns import is_playing

#: How far the credit for a result reaches back: for each decision, and across the end of a round.
_TRACE, _ROUND_TRACE = 0.95, 0.1
#: The pull towards even chances, which keeps the bot trying things.
_CURIOSITY = 0.05
#: The pull of every weight towards 0, so that one which nothing supports fades.
_DECAY = 0.1
_DECISIONS_TO_UPDATE = 200
#: One game in this many has random opponents, so that the bot also meets poor play.
_AGAINST_RANDOM = 32
#: What even the shortest game counts for, so that a tiny game is soon learnt.
_LEAST_WORK = 12_000
_FEWEST_EXAMINED = 40


def touch(row: int) -> None:
    if not Net.is_touched[row]:
        Net.is_touched[row], Net.touched_row[Net.touched] = 1, row
        Net.touched += 1


def spread_pull(span: int) -> None:
    """Add a span's pull to the slopes of its features, and note their usual amounts."""
    to = span * FOURS
    first, second, third, fourth = Net.pull[to], Net.pull[to + 1], Net.pull[to + 2], Net.pull[to + 3]
    for at in range(Net.span_start[span], Net.span_start[span + 1]):
        row, plain = Net.feature_row[at], Net.feature_amount[at]
        amount = scaled(row, plain)
        Net.slope[row * FOURS] += first * amount
        Net.slope[row * FOURS + 1] += second * amount
        Net.slope[row * FOURS + 2] += third * amount
        Net.slope[row * FOURS + 3] += fourth * amount
        touch(row)
        Net.times[row] += 1.0
        if plain != MARK:
            share, off = 1.0 / Net.times[row], plain - Net.mean[row]
            Net.mean[row] += off * share
            Net.variance[row] += (off * (plain - Net.mean[row]) - Net.variance[row]) * share
    Net.work += 5 * (Net.span_start[span + 1] - Net.span_start[span]) + 20


def steepness(total: Four, four: int) -> Four:
    return min(four_of(1.0), max(four_of(LEAK), total * 1e9)) if four else four_of(1.0)


def pull_output(span: int, row: int, pull: float) -> None:
    touch(row)
    for four in range(FOURS):
        total = Net.hidden[span * FOURS + four]
        Net.slope[row * FOURS + four] += bent(total, four) * pull
        Net.pull[span * FOURS + four] = steepness(total, four) * Net.weight[row * FOURS + four] * pull
    spread_pull(span)


def add_pull(span: int, to: int) -> None:
    for four in range(FOURS):
        Net.pull[to * FOURS + four] += Net.pull[span * FOURS + four]


def learn_from(sample: int, advantage: float) -> None:
    position, first, critic = Net.sample_span[sample], Net.sample_first[sample], Net.sample_critic[sample]
    pull_output(critic, CRITIC + OUTPUT, advantage * 10.0)
    if first == critic:
        # A hand-written bot chose.
        return
    prompt = Net.feature_row[Net.span_start[position]]
    Net.spread[prompt] += (advantage * advantage - Net.spread[prompt]) * max(
        0.002, 1.0 / (Net.times[prompt] + 1.0)
    )
    push, mean = advantage / sqrt(Net.spread[prompt] + 1e-8), 0.0
    doubt = 0.0 if Fixed.sorts[Net.sample_prompt[sample] * Fixed.WIDTH] else Net.doubt
    for at in range(position * FOURS, first * FOURS):
        Net.pull[at] = four_of(0.0)
    for option in range(first, critic):
        mean += Net.chance[option] * Net.worth[option]
    for option in range(first, critic):
        chosen, chance = option == Net.sample_choice[sample], Net.chance[option]
        pull = push * (chosen - chance) - _CURIOSITY * chance * (Net.worth[option] - mean)
        pull += doubt * (1.0 / (critic - first) - chance)
        if pull * pull > 1e-6:
            pull_output(option, Net.output[option], pull)
            add_pull(option, position)
            for slot in range(Fixed.WIDTH):
                if Net.part[option * Fixed.WIDTH + slot]:
                    add_pull(option, Net.part[option * Fixed.WIDTH + slot])
    for span in range(position, first):
        spread_pull(span)


def note_sway() -> None:
    """What leaving a block out would change, to first order, is its weights times their slopes."""
    for each in range(Net.touched):
        row, total = Net.touched_row[each], four_of(0.0)
        for four in range(FOURS):
            total += Net.slope[row * FOURS + four] * Net.weight[row * FOURS + four]
        Net.last_sway[Net.block[row]] += lanes_total(total)
    for each in range(Net.touched):
        block = Net.block[Net.touched_row[each]]
        Net.sway[block] += Net.last_sway[block] * Net.last_sway[block]
        Net.last_sway[block] = 0.0


def update() -> None:
    note_sway()
    Net.updates += 1
    rate, share = Net.rate * min(1.0, Net.updates / 20.0), 1.0 / Net.batch
    for each in range(Net.touched):
        row = Net.touched_row[each]
        Net.is_touched[row] = 0
        if Net.mean[row] != 0.0 or Net.variance[row] != 0.0:
            Net.scale[row] = 1.0 / sqrt(Net.variance[row] + 0.25)
        for four in range(FOURS):
            at = row * FOURS + four
            slope = Net.slope[at] * share
            Net.mean_square[at] = Net.mean_square[at] * 0.98 + slope * slope * 0.02 + 1e-14
            Net.weight[at] += (slope / (sqrt(Net.mean_square[at]) + 1e-4) - Net.weight[at] * _DECAY) * rate
            Net.slope[at] = four_of(0.0)
    Net.work += 15 * Net.touched
    Net.touched, Net.batch = 0, 0


def learn_from_samples() -> None:
    """In a game that goes on, each player's last decision serves only to judge those before it."""
    for player in range(1, Fixed.PLAYERS + 1):
        Net.next_round[player], Net.advantage[player] = -1, 0.0
        if Table.status == OVER or not is_playing(player):
            Net.next_round[player], Net.next_value[player] = 0, reward(player)
    for sample in range(Net.samples - 1, -1, -1):
        player, value = Net.sample_player[sample], Net.sample_value[sample]
        if Net.next_round[player] >= 0:
            trace = _TRACE if Net.next_round[player] == Net.sample_round[sample] else _ROUND_TRACE
            Net.advantage[player] = Net.next_value[player] - value + trace * Net.advantage[player]
            learn_from(sample, Net.advantage[player])
            Net.batch += 1
        Net.next_round[player], Net.next_value[player] = Net.sample_round[sample], value
    if Net.batch >= _DECISIONS_TO_UPDATE:
        update()
    Net.samples, Net.full = 0, 0
    forget_spans(0)


def play_counted(seed: int, game: int, learner: int) -> None:
    """With a `learner`, the other sides play at random."""
    for player in range(1, Fixed.PLAYERS + 1):
        rival = learner and Fixed.team_of[player] != Fixed.team_of[learner]
        Work.player[player] = RANDOM if rival else LEARNT
    Work.real, Work.logging, Work.watching = 0, 0, 0
    least = Net.work + _LEAST_WORK
    begin_game(scrambled(seed), scrambled(game))
    while Table.status == PAUSED:
        learn_from_samples()
        answer(learnt_choice(Table.to_act))
    Net.work = max(Net.work + work_of_game(), least)


def practise(seed: int, game: int, work: int) -> int:
    """Play and learn, from this game's number on, until so much work is done. Give the next number."""
    Net.work, Net.learning, Net.sharpness = 0, 1, 1.0
    while Net.work < work:
        game += 1
        mixed = game % _AGAINST_RANDOM == 0 and Fixed.CONTEST == RIVALS
        play_counted(seed, game, 1 + game // _AGAINST_RANDOM % Fixed.PLAYERS if mixed else 0)
        learn_from_samples()
        for player in range(1, (Fixed.PLAYERS if Net.measuring else 0) + 1):
            ahead = float(goal_lead(player))
            Net.goal_games += 1.0
            Net.goal_scale += (max(ahead, -ahead) - Net.goal_scale) / Net.goal_games
    Net.learning = 0
    return game


def set_scales() -> None:
    for line in range(MOST_ADVICE):
        if Net.advice_times[line] > 0.0:
            Net.advice_scale[line] = sqrt(Net.advice_times[line] / Net.advice_squares[line])
    Net.measuring = 0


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
