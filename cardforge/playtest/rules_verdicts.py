"""What only a rules game can be asked: which rule stopped a game, which never ran, and how its bot learnt."""

import re
from collections.abc import Iterator

from cardforge.games.built_in import NAMES, bundled_rules
from cardforge.model.findings import Example, Finding, Place
from cardforge.model.results import Answer
from cardforge.model.statistics import wilson, z_score
from cardforge.model.wording import count, percent
from cardforge.playtest.tally import ENOUGH, Tally
from cardforge.playtest.wording import rate
from cardforge.rules.syntax.lines import Line, read_lines

_FAULTS = {
    "endless": ("endless-loop", "never ended", "give the loop a way to end, such as when a pile is empty"),
    "overflow": ("overflow", "made a number pass 2,147,483,647", "put a limit on what it adds or multiplies"),
    "too-deep": (
        "endless-loop",
        "led back to itself without end",
        "make the verb or ability stop calling itself",
    ),
    "too-many": ("limit", "needed more options or lasting effects than a game can hold", "narrow it"),
}


def is_unsupported(tally: Tally) -> bool:
    """Whether there were choices to make, and the bots that made them had not learnt how."""
    # The bot is known to learn a built-in game, so there it is the deck that leaves no room for skill.
    lesson = not tally.match.built_in and tally.match.lesson
    return bool(lesson and not lesson.better and tally.decisions and "random" not in tally.match.bots)


def rules_verdicts(tally: Tally) -> Iterator[Finding | Answer]:
    match = tally.match
    if (file := match.file) is None:
        return
    root = read_lines(file.text)[0]
    texts = {line.number: line.text for line in root.all_lines()}
    for (fault, line), (games, first) in tally.faults.items():
        code, what, remedy = _FAULTS[fault]
        message = (
            f"{quoted(texts.get(line))} {what}, in {games:,} of {count(tally.games, 'game')} with "
            f"{count(match.players, 'player')}. The first is game {first:,} of seed {match.seed}."
        )
        place: Place | None = Place(str(file.path), line or None)
        if match.game not in match.decks[0].source.rules:
            remedy, place = (
                "the cards or the rule options lead to it",
                match.decks[0].origin.of("games", match.game),
            )
        example = Example(match.game, match.players, match.seed, first)
        yield Finding("warning", code, message, remedy, place, example=example)
    if match.built_in:
        return
    meant = re.search(r"(?i)\b(is|ends in) a draw\b(?! pile| deck)", file.text)
    if (draws := tally["no winner",].amount) and match.rivals and not meant:
        message = (
            f"Nobody won {draws:,.0f} of {count(tally.games, 'game')}, which count as wins that all share."
        )
        remedy = "if that is not meant, end the Play section with a line that says who wins"
        yield Finding(
            "warning" if 2 * draws > tally.games else "note",
            "no-winner",
            message,
            remedy,
            Place(str(file.path)),
        )
    elif 2 * (level := tally["all level",].amount) > tally.games and match.rivals:
        message = (
            f"{level:,.0f} of {count(tally.games, 'game')} ended in a draw, or in a win that all shared."
        )
        remedy = "if that is not meant, check the numbers that decide the winner in a replay, or break ties"
        yield Finding("warning", "no-winner", message, remedy, Place(str(file.path)))
    # In a copy of a built-in game, only the designer's own lines are theirs to check.
    given = read_lines(bundled_rules(match.game).text)[0].all_lines() if match.game in NAMES else ()
    untouched = {line.text for line in given}
    for idle, what in _idle(root, tally) if tally.finished >= ENOUGH else ():
        if idle.text in untouched:
            continue
        message = (
            f"{quoted(idle.text)} {what} in {tally.games:,} games with {count(match.players, 'player')}."
        )
        remedy = "if it should happen, check its condition, and that the cards it names are there"
        yield Finding("note", "idle-rule", message, remedy, Place(str(file.path), idle.number))
    if (lesson := match.lesson) and tally.decisions:
        wins = rate(wilson(lesson.wins, lesson.games, z_score()))
        against = " against random players" * match.rivals
        text = (
            f"after {lesson.practice:,} games of practice it wins {wins}{against}, "
            f"where a random bot wins {percent(lesson.random_wins)}."
        )
        if lesson.better and lesson.wins <= lesson.random_wins:
            yield Answer("Did the bot learn the game?", f"In part: it scores better, but {text}", "unsure")
        elif lesson.better:
            yield Answer("Did the bot learn the game?", f"Yes: {text}", "good")
        else:
            yield Answer("Did the bot learn the game?", f"No: {text}", "unsure")
            remedy = (
                "the choices may not matter; if they do, add Advice lines, or judge it with --bots random"
            )
            message = (
                f"With {count(match.players, 'player')} the bot plays no better than at random, "
                "so some verdicts are withheld."
            )
            yield Finding("note", "bot-not-learnt", message, remedy, Place(str(file.path)))


def quoted(text: str | None) -> str:
    return f'"{text}"' if text else "A rule"


def _idle(holder: Line, tally: Tally) -> Iterator[tuple[Line, str]]:
    """What lies under an idle line is not named as well."""
    steps = tally.match.program.steps if tally.match.program else {}
    for line in holder.body:
        if line.number in steps and not tally.lines.get(line.number):
            yield line, "was always skipped" if line.number in tally.lines else "never ran"
        else:
            yield from _idle(line, tally)
