"""What a report shows beside its figures: the cards' faces, and the games behind its findings."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from itertools import islice

from cardforge.engine.game_errors import reporting_game_errors
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Example, Finding
from cardforge.model.results import Story
from cardforge.playtest.match import Match, ReadyMatch
from cardforge.playtest.wording import ending, seat_names

#: The most games that a report tells, and the most lines of each.
_STORIES, _LINES = 12, 400
#: The most faces that it holds, and the pixels of each one's long side.
_FACES, _FACE_SIDE = 150, 320


def face_pictures(deck: Deck, names: Sequence[str]) -> dict[str, str]:
    """Each as a data: address. A deck that cannot be drawn yet can still be played, and gets none."""
    shown = {*names[: _FACES - 10], *names[-10:]}
    if not (cards := [card for card in deck.designs if card.name in shown]):
        return {}
    from cardforge.render.cards.pooled import PoolComposer
    from cardforge.render.exports.web_pictures import cut_out, webp

    try:
        composer = PoolComposer(deck, draft=True)
        faces = composer.lay_out(composer.faces(cards)).fronts
    except CardforgeError:
        return {}
    pictures = (b64encode(webp(cut_out(face, _FACE_SIDE))).decode() for face in faces)
    return {card.name: f"data:image/webp;base64,{each}" for card, each in zip(cards, pictures, strict=True)}


def stories(findings: Iterable[Finding], matches: Sequence[Match]) -> dict[Example, Story]:
    played = {(match.game, match.players): match for match in matches}
    examples = dict.fromkeys(each.example for each in findings if each.example)
    return {each: _story(played[each.game, each.players], each) for each in islice(examples, _STORIES)}


def _story(match: Match, example: Example) -> Story:
    number, ready = example.number - 1, ReadyMatch(match)
    with reporting_game_errors(match.game, "telling a game"):
        opening, *events, end = ready.play(range(number, number + 1), logged=True)[0].events or []
        rounds = [at for at, event in enumerate(events) if event["event"] == "round"]
        told = events[: rounds[1]] if example.first_deal and rounds[1:] else events
        names = seat_names(match, opening["bots"], number)
        words = match.spec.words(ready.games[number % len(ready.games)], names)
        lines = list(filter(None, (words.event(event, True) for event in told)))
    lines += [ending(names, end["winners"])] * (told is events)
    # A long game is told from just before its card first shows.
    first = next((at for at, line in enumerate(lines) if any(card in line for card in example.cards)), 0)
    start = max(0, min(first - 4, len(lines) - _LINES))
    return Story(tuple(lines[start : start + _LINES]), told is events and len(lines) <= _LINES)
