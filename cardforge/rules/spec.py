"""A rules file as a GameSpec."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, create_model

from cardforge.engine.abilities import Ability, as_written
from cardforge.engine.options import Options
from cardforge.engine.spec import GameSpec
from cardforge.model.cards import CARD_KEYS, STATS, Card
from cardforge.model.deck import Deck, RulesFile
from cardforge.model.wording import listing, span
from cardforge.rules import chapter
from cardforge.rules.deck_checks import can_seat, check_deck
from cardforge.rules.designs import printed_fields
from cardforge.rules.play.bots import LearntBot
from cardforge.rules.play.game import RulesGame, setting_for
from cardforge.rules.play.words import RulesWords
from cardforge.rules.programs import declared_in
from cardforge.rules.readings import readings
from cardforge.rules.syntax.declared import Declared, Option, setting_key
from cardforge.rules.syntax.lines import read_lines
from cardforge.system.bundled import TEMPLATES

_KINDS = {"number": "int", "dice": "dice", "word": "text"}
_UNITS = {"round": r"(?i)\bplay\b.*\brounds?\b.*:$", "turn": r"(?i)\btakes? turns\b.*:$"}


class _FileOptions(Options):
    def __reduce__(self) -> tuple[Any, ...]:
        """The process that sets a rulebook cannot import this class, and needs only its values."""
        return partial(SimpleNamespace, **self.model_dump()), ()


@dataclass(frozen=True, kw_only=True)
class RulesSpec(GameSpec):
    file: RulesFile

    def played(self, deck: Deck) -> Iterator[tuple[Card, int, Ability]]:
        for card, index, reading in readings(self.file.text, deck.cards):
            if card.copies and not reading.refusal:
                yield card, index, as_written(card.abilities[index])


def card_fields(declared: Declared) -> dict[str, str]:
    fields = printed_fields(declared).values()
    return {one.key: _KINDS[one.sort] for one in fields if one.key not in CARD_KEYS or one.key in STATS}


@lru_cache(maxsize=16)
def rules_spec(name: str, file: RulesFile, notice: str = "") -> RulesSpec:
    declared = declared_in(file.text)
    lines = [line.text for line in read_lines(file.text)[0].all_lines() if not line.is_remark]
    unit = next(
        (unit for unit, form in _UNITS.items() if any(re.search(form, text) for text in lines)), "decision"
    )
    giving_up = " ".join(
        text.lower().partition("up to")[2] for text in lines if re.search(_UNITS["round"], text)
    )
    options: dict[str, Any] = {option.key: _option_field(option) for option in declared.options.values()}
    limits = tuple(each.key for each in declared.options.values() if each.title.lower() in giving_up)
    return RulesSpec(
        name=name,
        file=file,
        title=declared.title or name,
        summary=f"A game for {span(declared.players)} player{'s' * (declared.players.stop > 2)}.",
        players=declared.players,
        create=lambda decks, options, players: RulesGame(
            setting_for(file.text, decks, options, players), decks
        ),
        own_decks=declared.brings_decks,
        options=create_model("RulesOptions", __base__=_FileOptions, **options),
        fields=card_fields(declared),
        check=partial(check_deck, file),
        seats=partial(can_seat, file),
        bot=LearntBot,
        words=RulesWords,
        round_name=unit,
        notes_usable=True,
        length_help=f"change the rules or the cards so that each {unit} brings the end nearer",
        seat_help="change who starts or what they start with, or let cardforge tune look for an edit",
        template=TEMPLATES / "games" / "rules_file.html",
        rulebook=lambda deck, options: chapter.chapter_values(file.text, options, limits),
        house_rules=lambda options: chapter.house_rules(file.text, options, limits),
        terms=partial(chapter.terms, file.text),
        notice=notice,
        fixed_options=limits,
    )


def _option_field(option: Option) -> tuple[Any, Any]:
    if option.settings:
        keys = tuple(map(setting_key, option.settings))
        spelt = BeforeValidator(lambda value: _setting_spelt(value, keys))
        description = f"{option.title}: {listing(option.settings, 'or')}."
        return Annotated[Literal[keys], spelt], Field(keys[0], description=description)
    low, high = option.bounds
    description = f"{option.title}, from {low:,}" + (f" to {high:,}." if high < 10**9 else " up.")
    return int, Field(option.default, ge=low, le=high, description=description)


def _setting_spelt(value: object, keys: tuple[str, ...]) -> str:
    """Some editors read on, off, yes and no as true and false, and save them so."""
    key = setting_key(str(value))
    meant = {"true": ("on", "yes"), "false": ("off", "no")}.get(key, ())
    return key if key in keys else next((each for each in meant if each in keys), key)
