"""A designer's questions about a match, each answered in words and, where it is due, with a finding.

Only a seat, a card, a pairing, unfinished games, a rule that stops a game and an ability that is never usable
can earn a warning. The first three earn one only when their whole interval lies beyond a threshold.
"""

from collections.abc import Iterator
from dataclasses import replace

from cardforge.engine.bot import RandomBot
from cardforge.model.cards import Card
from cardforge.model.findings import Example, Finding
from cardforge.model.results import Answer, Interval
from cardforge.model.statistics import z_score
from cardforge.model.wording import count, listing, percent
from cardforge.playtest.cards.verdicts import card_verdicts
from cardforge.playtest.rules_verdicts import is_unsupported, rules_verdicts
from cardforge.playtest.tally import ENOUGH, Tally
from cardforge.playtest.wording import amount, finding_in, rate, seat_name

#: An edge of this size, as a share of wins, must be visible before a run can call anything fair.
VISIBLE = 0.1
#: How far from a fair share to certain victory an early lead may take a player, and skill must.
RUNAWAY, SKILL = 0.75, 0.25

Verdict = Iterator[Finding | Answer]


def verdicts(tally: Tally, skill: Tally | None = None) -> Verdict:
    match = tally.match
    yield from _ending(tally)
    yield from rules_verdicts(tally)
    if is_unsupported(tally):
        for question in ("Is it fair?", "Is any card broken?") if match.rivals else ("How hard is it?",):
            yield Answer(question, "No verdict, since the bot plays no better than at random.", "unsure")
    elif not match.rivals:
        yield _difficulty(tally)
        yield from card_verdicts(tally) if len(match.decks) == 1 and tally.finished else ()
    else:
        if len(match.decks) > 1:
            yield from _decks(tally)
        if match.even and tally.finished:
            yield from _seats(tally)
            yield from card_verdicts(tally)
            yield from _leader(tally)
    yield from _unusable(tally)
    if skill and skill.games and not is_unsupported(tally):
        yield from _skill(skill, tally)


def _difficulty(tally: Tally) -> Answer:
    bots = listing(dict.fromkeys(tally.match.bots))
    program = tally.match.program
    alone = program and program.declared.contest == "house" and tally.match.players > 1
    who, wins = "The first player" if alone else "A player", rate(tally["seat", 0].share())
    return Answer("How hard is it?", f"{who} wins {wins} of games, as {bots} bots play it.")


def beyond(interval: Interval, fair: float, points: float) -> bool:
    """As `Interval.beyond`, for a threshold in percentage points."""
    return interval.beyond(fair, points / 100)


def _ending(tally: Tally) -> Verdict:
    spec, question = tally.match.spec, "Does the game end?"
    unfinished, length = tally["unfinished",].share(), tally["length",].mean()
    usual = " to ".join(dict.fromkeys(str(tally.length_at(share)) for share in (0.1, 0.9)))
    lasts = f"Finished games last {amount(length)} {spec.round_name}s on average; eight in ten take {usual}."
    lasts = lasts if tally.finished else ""
    if tally.match.rivals and (draws := tally["no winner",].amount):
        lasts += f" Nobody won {draws:,.0f} of them."
    stopped = f"{tally.unfinished:,} of {count(tally.games, 'game')} did not end"
    if unfinished.value > tally.match.decks[0].thresholds.unfinished / 100:
        match, text = tally.match, f"{stopped}: {rate(unfinished)}."
        finding = finding_in(match, "warning", "unfinished-games", text, _why_unfinished(tally))
        yield replace(finding, example=Example(match.game, match.players, match.seed, tally.first_unfinished))
        yield Answer(
            question, f"{'Not reliably' if tally.finished else 'No'}: {stopped}. {lasts}".strip(), "bad"
        )
        return
    ended = f"all but {tally.unfinished:,} of {tally.games:,}" if tally.unfinished else f"all {tally.games:,}"
    long = bool(spec.long_game and tally.finished > 1 and length.low > spec.long_game)
    if long:
        text = f"games run very long: {amount(length)} {spec.round_name}s on average."
        yield finding_in(tally.match, "note", "long-games", text, spec.length_help)
    yes = "Yes, but slowly" if long else "Yes"
    ended = "it" if tally.games == 1 else ended
    yield Answer(question, f"{yes}: {ended} did. {lasts}".strip(), "unsure" if long else "good")


def _why_unfinished(tally: Tally) -> str:
    if tally["shared lead",].amount > tally.unfinished / 2:
        return "most were stopped with the lead shared, so give the rules a way to break a tie"
    return tally.match.spec.length_help


def _decks(tally: Tally) -> Verdict:
    wins = [tally["deck", side].share() for side in (0, 1)]
    text = " and ".join(
        f"{label} wins {rate(won)}" for label, won in zip(tally.match.labels, wins, strict=True)
    )
    clear = wins[0].low > wins[1].high or wins[1].low > wins[0].high
    hopeless = is_hopeless(tally)
    if hopeless:
        side = int(wins[1].value < wins[0].value)
        loser, winner = tally.match.labels[side], tally.match.labels[1 - side]
        remedy = "cardforge tournament of the two names the cards that decide it"
        told = no_chance(loser, winner, tally.deck_wins(side))
        yield finding_in(tally.match, "warning", "hopeless-pairing", told, remedy)
    yield Answer(
        "Which deck wins?",
        f"{text}." if clear else f"Too close to call: {text}.",
        "bad" if hopeless else "plain",
    )


def is_hopeless(tally: Tally) -> bool:
    """Whether one of its two decks has no real chance."""
    match = tally.match
    return not match.even and beyond(tally.deck_wins(0), 0.5, match.decks[0].thresholds.pairing)


def no_chance(loser: str, winner: str, wins: Interval) -> str:
    return f"{loser} has no real chance against {winner}: it wins {rate(wins)}."


def _doubt(seats: list[Interval]) -> float:
    return max(seat.doubt for seat in seats)


def _seats(tally: Tally) -> Verdict:
    match, fair, question = tally.match, tally.fair, "Is it fair?"
    limit, seats = match.decks[0].thresholds.seat, tally.seats()
    # At a table of two, one seat's edge is the other's handicap.
    places = [int(seats[1].value > seats[0].value)] if match.places == 2 else range(match.places)
    told = {n: f"{seat_name(match, n)} wins {rate(seats[n])}, where {percent(fair)} is fair" for n in places}
    unfair = [n for n in places if beyond(seats[n], fair, limit)]
    leaning = [n for n in places if beyond(seats[n], fair, 0)]
    doubt = _doubt(seats)
    for place in unfair:
        yield finding_in(tally.match, "warning", "seat-edge", f"{told[place]}.", match.spec.seat_help)
    if unfair:
        yield Answer(question, f"No: {'; '.join(told[n] for n in unfair)}.", "bad")
    elif leaning:
        text = "; ".join(told[n] for n in leaning)
        remedy = f"this is not clearly past {limit:g} points; more games would show its size"
        yield finding_in(tally.match, "note", "seat-lean", f"{text}.", remedy)
        yield Answer(question, f"There is a lean, not clearly past {limit:g} points: {text}.", "unsure")
    elif doubt > VISIBLE:
        yield Answer(
            question, f"Too few games to tell: an edge of {doubt * 100:.0f} points could hide.", "unsure"
        )
    else:
        shares = sorted(seat.value for seat in seats)
        text = (
            f"seats win {percent(shares[0])} to {percent(shares[-1])}, give or take {doubt * 100:.0f} points"
        )
        yield Answer(question, f"No seat has a clear edge: {text}.", "good")
    if doubt > VISIBLE and not unfair:
        needed = 100 * -(-int((z_score(match.places) / 0.05) ** 2 * fair * (1 - fair)) // 100)
        text = (
            f"{count(tally.finished, 'finished game is', 'finished games are')} too few to judge the seats."
        )
        remedy = f"about {needed} finished games would measure a seat to within 5 points; see --games"
        yield finding_in(tally.match, "note", "too-few-games", text, remedy)


def unused_abilities(tally: Tally) -> list[tuple[Card, int]]:
    spec = tally.match.spec
    played = spec.played(tally.match.decks[0]) if spec.notes_usable else ()
    unused = [(card, index) for card, index, _ in played if (card.name, index) not in tally.usable]
    return [(card, index) for card, index in unused if (card.name, index) not in tally.usable_at_random]


def _unusable(tally: Tally) -> Verdict:
    for card, index in unused_abilities(tally) if tally.games >= ENOUGH else ():
        text = (
            f'"{card.abilities[index]}" on {card.name} could never be used in {tally.games:,} games '
            f"(so in at most {3 / tally.games:.1%} of all games)."
        )
        remedy = "check that the deck and its rule options have what the sentence needs, or change it"
        finding = finding_in(tally.match, "warning", "unusable-ability", text, remedy, card)
        yield replace(finding, place=card.origin.of("abilities", index))


def _leader(tally: Tally) -> Verdict:
    if tally["leader",].games < 20 or len(set(tally.match.bots)) > 1:
        return
    wins = tally["leader",].share()
    if wins.value < tally.fair and not tally.match.has_goal:
        # The highest score was taken for the lead, and may be the worst.
        return
    text = f"whoever leads a quarter of the way through wins {rate(wins)}"
    caught = Interval(1 - wins.value, 1 - wins.high, 1 - wins.low)
    runaway = wins.low > tally.fair + RUNAWAY * (1 - tally.fair)
    if runaway and not _seat_decides(tally):
        remedy = "give players who trail a way back, or end the game sooner"
        yield finding_in(
            tally.match, "note", "runaway-leader", f"the leader is seldom caught: {text}.", remedy
        )
    sure = wins.high < tally.fair + RUNAWAY * (1 - tally.fair)
    told = f"whoever leads a quarter of the way through goes on to lose {rate(caught)} of games"
    verdict = "Yes" if sure else "Seldom" if runaway else "Sometimes"
    yield Answer("Can the leader be caught?", f"{verdict}: {told}.", "good" if sure else "unsure")


def _seat_decides(tally: Tally) -> bool:
    return any(seat.low > (1 + tally.fair) / 2 for seat in tally.seats())


def skilled_bot(tally: Tally) -> str:
    """The bot to set among random ones. A game that brings no bot of its own has only the search."""
    return "search" if tally.match.spec.bot is RandomBot else "heuristic"


def _skill(skill: Tally, tally: Tally) -> Verdict:
    question, fair, bot = "Does skill matter?", skill.fair, skilled_bot(skill)
    wins = skill["bot", bot].share()
    who = (
        f"a team of {bot} bots against random ones"
        if skill.match.teams
        else f"one {bot} bot among random players"
    )
    text = f"{who} wins {rate(wins)}, where luck alone would give {percent(fair)}"
    line = fair + SKILL * (1 - fair)
    if skill.unfinished > skill.finished:
        yield Answer(
            question, "It cannot be told, since most games with random players did not end.", "unsure"
        )
    elif wins.high < line and _seat_decides(tally):
        yield Answer(question, f"Hardly, since the seat decides who wins: {text}.", "bad")
    elif wins.high < line:
        remedy = "give players choices that change the result"
        yield finding_in(
            skill.match, "note", "luck-decides", f"luck decides nearly everything: {text}.", remedy
        )
        yield Answer(question, f"Hardly: {text}.", "bad")
    else:
        verdict = "Yes" if wins.low > line else "Somewhat" if wins.low > fair else "It is not clear"
        yield Answer(question, f"{verdict}: {text}.", "good" if wins.low > line else "unsure")
