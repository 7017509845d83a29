"""lint: read and check decks, so that one which cannot be read does not stop the next."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from cardforge.jobs.steps.deck_lists import lint_list, pool_of
from cardforge.jobs.steps.printing import own_files
from cardforge.lint.across import check_across
from cardforge.lint.checks import lint_deck
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, UsageError
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck


@dataclass
class Linted:
    #: None if it could not be read.
    deck: Deck | None = None
    findings: list[Finding] = field(default_factory=list)
    #: What a list drew from it, or from the pool that it is the first of.
    listed: Deck | None = None


def lint_source(
    source: str | Path, options: ReadOptions, deck_list: Path | None = None
) -> tuple[Deck | None, list[Finding]]:
    [linted] = lint_sources([source], options, deck_list)
    return linted.listed if deck_list else linted.deck, linted.findings


def lint_sources(
    sources: Sequence[str | Path], options: ReadOptions, deck_list: Path | None = None, pool: bool = False
) -> list[Linted]:
    """One for each source. A list is checked against each deck, or with `pool` against them all at once."""
    results = [Linted() for _ in sources]
    for result, source in zip(results, sources, strict=True):
        with _keeping_refusal(result):
            result.deck = read_deck(source, options)
    read = [(result, result.deck) for result in results if result.deck]
    decks = [deck for _, deck in read]
    if not (pool and deck_list):
        for result, deck in read:
            with _keeping_refusal(result):
                if deck_list:
                    result.listed, result.findings = lint_list(deck, deck_list)
                else:
                    result.findings = lint_deck(deck, decks)
    elif len(read) == len(results):
        with _keeping_refusal(results[0]):
            results[0].listed, findings = lint_list(pool_of(decks), deck_list)
            files = [(result, set(map(str, own_files(deck)))) for result, deck in read]
            for finding in findings:
                next((it for it, own in files if finding.file in own), results[0]).findings.append(finding)
    for (result, _), findings in zip(read, check_across(decks, pooled=pool), strict=True):
        result.findings += findings
    return results


@contextmanager
def _keeping_refusal(result: Linted) -> Iterator[None]:
    try:
        yield
    except UsageError:
        raise
    except CardforgeError as refused:
        result.findings += refused.findings
