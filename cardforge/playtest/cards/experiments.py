"""The further games that measure cards: varied ones while a card is in doubt, and ones without an ability."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from cardforge.engine.record import Variant
from cardforge.model.results import Progress, no_progress
from cardforge.playtest.cards.judging import LOOKS, WARNED, flags, z_for
from cardforge.playtest.runner import Order, Runner
from cardforge.playtest.tally import ENOUGH, Tally
from cardforge.rules.nodes import holds
from cardforge.system.workers import uninterrupted

#: For each ordinary game, the most further games, while a warning is in doubt and while only a note is.
DEPTH, _FOR_NOTES = 16, 4
#: What each of those may take on average, in the units of a lesson's work: about 2 ms.
_WORK_OF_A_GAME = 500_000
#: Far past the ordinary games' numbers.
_FIRST_NUMBER = 10**9
#: A game without an ability is compared with the same game with it, in so many games at each step.
_BLANK_STEPS = (2, 12, 60, 200)
_TASK = "Measuring the cards"


def needs_variety(tally: Tally) -> bool:
    """Whether its cards are measured by varied games, since ordinary ones tell too little."""
    offers = sum(use.taken for use in tally.uses.values())
    return len(tally.match.decks) == 1 and (tally.match.leaves_out or offers >= tally.games > 0)


def play_varied(
    runner: Runner, wanted: Sequence[tuple[Tally, int]], told: Callable[[int], None] = lambda games: None
) -> None:
    """Bring each tally up to so many further games."""
    orders = [
        Order(each.match, range(_FIRST_NUMBER + each.further, _FIRST_NUMBER + games), variant=Variant(True))
        for each, games in wanted
    ]
    with closing(runner.play(orders)) as batches:
        for index, outcomes in batches:
            with uninterrupted():
                wanted[index][0].add_further(outcomes)
            told(len(outcomes))


def measure_cards(
    runner: Runner, tallies: Sequence[Tally], depth: int = DEPTH, progress: Progress = no_progress
) -> None:
    tallies = [
        each
        for each in tallies
        if len(each.match.decks) == 1 and each.finished >= max(ENOUGH, each.unfinished)
    ]
    wanted = [(each, min(2 * each.games, _allowed(each, depth))) for each in tallies if needs_variety(each)]

    def show(games: int) -> None:
        done = sum(each.further for each in tallies)
        progress(_TASK, done, done + sum(most - each.further for each, most in wanted))

    for look in range(LOOKS):
        play_varied(runner, wanted, show)
        limits = [(each, _worth_playing(each, depth)) for each in tallies if look + 1 < LOOKS]
        wanted = [
            (each, min(most, 2 * each.further + each.games)) for each, most in limits if most > each.further
        ]
    _find_idle(runner, tallies, depth)


def _allowed(tally: Tally, depth: int) -> int:
    """Slow games, such as a search bot's, get fewer."""
    return int(depth * tally.games * min(1, _WORK_OF_A_GAME * tally.games / max(1, tally.work)))


def _worth_playing(tally: Tally, depth: int) -> int:
    if not tally.luck or tally.is_full:
        return 0
    z = z_for(tally)
    in_doubt = {flag.kind for flag in flags(tally, z).keys() ^ flags(tally, -z).keys()}
    if not in_doubt.isdisjoint(WARNED):
        return _allowed(tally, depth)
    return _allowed(tally, depth) * _FOR_NOTES // DEPTH if in_doubt else 0


def _find_idle(runner: Runner, tallies: Sequence[Tally], depth: int) -> None:
    """An ability changes nothing if the first games all end just as they did with it."""
    suspects = [(tally, *each) for tally in tallies for each in _abilities(tally)]
    left, start = {id(tally): _allowed(tally, depth) for tally in tallies}, 0
    for step in _BLANK_STEPS:
        for tally, _, _ in suspects:
            left[id(tally)] -= step - start
        suspects = [each for each in suspects if left[id(each[0])] >= 0]
        orders = [
            Order(tally.match, range(start, min(step, len(tally.endings))), variant=Variant(blank=blank))
            for tally, blank, _ in suspects
        ]
        endings: list[list[object]] = [[] for _ in suspects]
        with closing(runner.play(orders)) as batches:
            for index, outcomes in batches:
                endings[index] += [outcome.ending for outcome in outcomes]
        suspects = [
            each for each, its in zip(suspects, endings, strict=True) if its == each[0].endings[start:step]
        ]
        start = step
    for tally, _, holders in suspects:
        tally.idle += holders


def _abilities(tally: Tally) -> Iterator[tuple[tuple[int, int], list[tuple[str, int]]]]:
    """Each sentence that was used, with the cards that have it. What only shows cards is left to people."""
    if (setting := tally.match.setting) is None:
        return
    holders: dict[object, list[tuple[int, int]]] = {}
    for at, design in enumerate(setting.designs):
        for index, printed in enumerate(design.abilities):
            bodies = tuple(
                setting.program.abilities[n].body for n in setting.program.printed.get(printed, ())
            )
            if (design.name, index) in tally.usable and not holds(bodies, "show", "hint", "reorder", "say"):
                holders.setdefault(printed, []).append((at, index))
    for places in holders.values():
        yield places[0], [(setting.designs[at].name, index) for at, index in places]
