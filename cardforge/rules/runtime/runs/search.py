"""The search bot, which tries the learnt bot's likeliest options in imagined deals that it plays on."""

from math import sqrt

from cardforge.rules.runtime.basics import private_below
from cardforge.rules.runtime.games import answer, reward, seed_players
from cardforge.rules.runtime.knowledge import redeal
from cardforge.rules.runtime.memory import LEARNT, OVER, Fixed, Net, Table, Work, copy_table
from cardforge.rules.runtime.network import estimate, forget_spans, hand_written_choice, weigh
from cardforge.rules.runtime.own_bot import NOT_KNOWN

_CANDIDATES = 3
#: The decisions after which a trial is judged by the learnt bot's estimate, and what a deal costs in them.
_HORIZON, _DEAL = 24, 4
#: The standard errors by which another option must beat the learnt bot's own.
_EVIDENCE = 1.0


def list_beside(own: int) -> int:
    """A hand-written bot's choice, and unless it is settled a few others, from the first to the last."""
    count, last = 1, Work.count + Work.declinable - 1
    Work.candidate[0] = own
    for at in range(0 if Work.settled or last < 1 else min(last, _CANDIDATES) + 1):
        if at * last // min(last, _CANDIDATES) != own:
            Work.candidate[count] = at * last // min(last, _CANDIDATES)
            count += 1
    return count


def shortlist(player: int) -> int:
    """Put the likeliest options in `Work.candidate`, best first, and give their number."""
    span, own = Net.spans, hand_written_choice(player)
    if own != NOT_KNOWN:
        return list_beside(own)
    first = weigh(player)
    count = min(_CANDIDATES, Net.weighed)
    for rank in range(count):
        best = 0
        for at in range(Net.weighed):
            best = at if Net.chance[first + at] > Net.chance[first + best] else best
        Work.candidate[rank] = Net.weighed_option[best]
        Net.chance[first + best] = -1.0
    forget_spans(span)
    return count


def trial(player: int, option: int, seed: int) -> float:
    copy_table(0, 2)
    seed_players(seed, 0)
    Work.imagined = 0
    answer(option)
    return reward(player) if Table.status == OVER else estimate(player)


def search() -> int:
    """The option to take in a paused game, which it leaves as it found it."""
    player, logging, real, watching = Table.to_act, Work.logging, Work.real, Work.watching
    count, stream = shortlist(player), private_below(player, -1)
    if count == 1:
        return Work.candidate[0]
    for rank in range(count):
        Work.gain[rank], Work.gain_squared[rank] = 0.0, 0.0
    Work.last_round = Table.round
    copy_table(1, 0)
    for each in range(1, Fixed.PLAYERS + 1):
        Work.real_player[each], Work.player[each] = Work.player[each], LEARNT
    Work.logging, Work.real, Work.watching, Work.searcher, Work.horizon = 0, 0, 0, player, _HORIZON
    spent, deals = 0, 0
    while spent < Work.effort:
        deals += 1
        copy_table(0, 1)
        Table.key, Table.draws = stream, deals << 20
        redeal(player)
        copy_table(2, 0)
        usual = 0.0
        for rank in range(count):
            worth = trial(player, Work.candidate[rank], stream + deals * 64)
            usual = usual if rank else worth
            Work.gain[rank] += worth - usual
            Work.gain_squared[rank] += (worth - usual) * (worth - usual)
            spent += Work.imagined + _DEAL
    copy_table(0, 1)
    for each in range(1, Fixed.PLAYERS + 1):
        Work.player[each] = Work.real_player[each]
    Work.logging, Work.real, Work.watching, Work.horizon = logging, real, watching, 0
    seed_players(stream, Table.decisions)
    return Work.candidate[best_candidate(count, deals)]


def best_candidate(count: int, deals: int) -> int:
    best, most = 0, 1e-6
    for rank in range(1, count):
        mean = Work.gain[rank] / deals
        sure = mean - _EVIDENCE * sqrt(max(0.0, Work.gain_squared[rank] / deals - mean * mean) / deals)
        if sure > most:
            best, most = rank, sure
    return best
