"""The evidence behind the verdicts, as charts and tables."""

from collections import Counter
from collections.abc import Iterator

from cardforge.model.results import Bars, Interval, Series, Table
from cardforge.model.statistics import wilson, z_score
from cardforge.model.wording import capital, count, percent
from cardforge.playtest.match import STEPS
from cardforge.playtest.tally import Tally
from cardforge.playtest.wording import bounds, seat_label

#: The most bars in the chart of lengths.
BINS = 10


def wins_table(tally: Tally) -> Table:
    """Shares of all games, each with its own 95% interval."""
    match = tally.match
    rows = [(seat_label(match, n), tally["seat", n]) for n in range(match.places) if match.even]
    rows += [(label, tally["deck", side]) for side, label in enumerate(match.labels) if len(match.decks) > 1]
    rows += [
        (f"The {bot} bot", tally["bot", bot]) for bot in dict.fromkeys(match.bots) if len(set(match.bots)) > 1
    ]
    rows += [("Nobody (lost)", tally["no winner",])] if match.together else []
    rows.append(("Nobody (unfinished)", tally["unfinished",]))
    shares = [(label, wilson(wins.amount / tally.games, tally.games, z_score())) for label, wins in rows]
    cells = tuple((label, percent(wins.value), bounds(wins)) for label, wins in shares)
    return Table("", ("Winner", "Games", "95% interval"), cells)


def charts(tally: Tally, skill: Tally | None) -> Iterator[Bars | Series]:
    match, limits = tally.match, tally.match.decks[0].thresholds
    if len(match.decks) > 1:
        decks = tuple((label, tally["deck", side].share()) for side, label in enumerate(match.labels))
        yield Bars("Wins by deck", "Share of games", decks, fair=0.5)
    if match.even and tally.finished:
        seats = tuple((seat_label(match, n), interval) for n, interval in enumerate(tally.seats()))
        yield Bars("Wins by seat", "Share of finished games", seats, True, tally.fair, limits.seat / 100)
    if tally.finished:
        yield _lengths(tally)
    if tally["score", "others", STEPS].chances:
        yield _progress(tally)
    for rivals in (tally, skill):
        if rivals and rivals.games and len(set(rivals.match.bots)) > 1:
            yield _bots(rivals)


def _lengths(tally: Tally) -> Bars:
    least, most = min(tally.lengths), tally.length_at(0.98)
    width = next(
        w * 10**e for e in range(9) for w in (1, 2, 5) if most // (w * 10**e) - least // (w * 10**e) < BINS
    )
    first, last = least // width, most // width
    bins: Counter[int] = Counter()
    for length, games in tally.lengths.items():
        bins[min(length // width, last)] += games
    rows = []
    for index in range(first, last + 1):
        label = f"{max(least, index * width)}" + f" to {(index + 1) * width - 1}" * (width > 1)
        if index == last and max(tally.lengths) >= (last + 1) * width:
            label = f"{index * width} or more"
        rows.append((label, wilson(bins[index] / tally.finished, tally.finished, z_score())))
    return Bars(f"Length in {tally.match.spec.round_name}s", "Share of finished games", tuple(rows))


def _progress(tally: Tally) -> Series:
    lines = tuple(
        (label, tuple((step / STEPS, tally["score", who, step].mean()) for step in range(1, STEPS + 1)))
        for who, label in (("winner", "The winner"), ("others", "The others"))
    )
    name = tally.match.spec.score_name
    return Series("Score progress", "How far through the game", capital(name), lines)


def _bots(tally: Tally) -> Bars:
    seats = Counter(tally.match.bots)
    rows = []
    for bot, held in seats.items():
        number = max(1, held * tally.match.places // tally.match.players)
        wins = tally["bot", bot].share()
        label = f"Each {bot} bot" if number > 1 else f"The {bot} bot"
        rows.append((label, Interval(wins.value / number, wins.low / number, wins.high / number)))
    note = f"From {count(tally.games, 'game')}, with the bots moving round the seats."
    return Bars("Skill", "Share of games won", tuple(rows), fair=tally.fair, note=note)
