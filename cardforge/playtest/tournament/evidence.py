"""A tournament's figures, as tables and charts."""

from collections.abc import Iterable, Iterator

from cardforge.model.results import Answer, Bars, Matrix, Table
from cardforge.model.wording import percent
from cardforge.playtest.tournament.deciding_cards import Deciders
from cardforge.playtest.tournament.standings import Standings
from cardforge.playtest.wording import bounds


def ranking_table(standings: Standings) -> Table:
    rows = []
    for rank, deck in enumerate(standings.ranking, 1):
        wins = standings.overall(deck)
        figures = (percent(wins.value), bounds(wins)) if standings.rivals(deck) else ("–", "–")
        rows.append((f"{rank}. {standings.name(deck)}", *figures))
    return Table("", ("Deck", "Wins", "95% interval"), tuple(rows))


def matrix(standings: Standings) -> Matrix:
    ranking = standings.ranking
    cells = tuple(
        tuple(standings.wins(deck, rival) if rival in standings.rivals(deck) else None for rival in ranking)
        for deck in ranking
    )
    return Matrix(tuple(map(standings.name, ranking)), cells)


def charts(standings: Standings, searched: Iterable[tuple[tuple[int, int], Deciders]]) -> Iterator[Bars]:
    rows = tuple((standings.name(n), standings.overall(n)) for n in standings.ranking if standings.rivals(n))
    band = standings.decks[0].thresholds.deck / 100
    yield Bars("Ranking", "Games won, with every rival counting alike", rows, True, 0.5, band)
    for pair, deciders in searched:
        if deciders.cards:
            side = deciders.cards[0][0]
            deck, rival = standings.name(pair[side]), standings.name(pair[1 - side])
            steps = [
                f"{'…and' if n else 'Without'} {card.name}" for n, (_, card) in enumerate(deciders.cards)
            ]
            rows = tuple(zip(["Both decks whole", *steps], deciders.course(side), strict=True))
            note = "A card that is left out gives its copies to the rest of its deck."
            yield Bars(
                f"What decides {deck} against {rival}", f"Games won by {deck}", rows, True, 0.5, band, note
            )


def pairings(standings: Standings, deck: int | None = None) -> Iterator[tuple[str, tuple[Answer, ...]]]:
    """What a playtest would answer of each pairing that was played, or of each of one deck's."""
    for pair, run in standings.runs.items():
        if run.tally.games and deck in (None, *pair):
            yield " against ".join(run.match.labels), run.review.answers
