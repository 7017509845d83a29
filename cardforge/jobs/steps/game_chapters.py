"""Each of a deck's games as a chapter for its rulebook."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path

from cardforge.engine.game_errors import reporting_game_errors
from cardforge.engine.options import departures
from cardforge.engine.spec import GameSpec
from cardforge.games import registry
from cardforge.model.book import Chapter
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, Place, has_errors
from cardforge.model.wording import span
from cardforge.system.bundled import TEMPLATES


def chapters(deck: Deck) -> list[Chapter]:
    known = registry.games(deck)
    return [_chapter(deck, known[name]) for name in deck.games if name in known]


def aid_template(spec: GameSpec) -> Path | None:
    """It lies beside the chapter's: plant-aid.html, for plant.html."""
    path = spec.template and spec.template.with_stem(f"{spec.template.stem}-aid")
    return path if path and path.is_file() else None


def _chapter(deck: Deck, spec: GameSpec) -> Chapter:
    options = spec.options_for(deck)
    with reporting_game_errors(spec.name, "writing its chapter"):
        counts = [] if has_errors(spec.check(deck, options)) else spec.player_counts(deck, options)
        # Examples and odds need a deck that can be played; the rules themselves do not.
        played = spec.rulebook(deck, options) if counts else {}
        changed = spec.house_rules(options) if spec.house_rules else departures(options, spec.fixed_options)
        house_rules, terms = tuple(changed), dict(spec.terms(deck, options))
        abilities = tuple((card.name, card.abilities[index]) for card, index, _ in spec.played(deck))
    values = {**spec.tables, **played, "rules": options, "playable": bool(counts)}
    return Chapter(
        name=spec.name,
        title=spec.title,
        summary=spec.summary,
        players=span(counts),
        template=spec.template or TEMPLATES / "games" / "unwritten.html",
        rules=options.model_dump(),
        options=options.table(),
        needs=spec.needs,
        notice=spec.notice,
        values=values,
        house_rules=house_rules,
        terms=terms,
        abilities=abilities,
        aid=aid_template(spec),
        most_players=max(counts or spec.players),
        written=bool(spec.template) and (bool(counts) or spec.name not in deck.source.rules),
    )


def unwritten(deck: Deck, games: Iterable[Chapter], listed: Collection[str] | None) -> Iterator[Finding]:
    """The players' edition has no advice for the designer, so it is given here."""
    for game in games:
        if not game.written and (listed is None or game.name in listed):
            if file := deck.source.rules.get(game.name):
                why, remedy = "this deck cannot play them yet", "see what cardforge lint says"
            else:
                why, remedy = "it came with none", "write them in a .md file, listed under rulebook or aid"
            place = Place(str(file.path)) if file else deck.origin.of("games", game.name)
            message = f"The rules of {game.title} are left out, since {why}."
            yield Finding("warning", "no-rules", message, remedy, place)


def plugin_loader() -> Callable[[], None]:
    """For a new process to run first, since a plugin's chapter may hold values of its own classes."""
    return partial(registry.load_sources, registry.loaded_files())
