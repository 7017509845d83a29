"""What each stage of the compiler makes of a rules file, for people who work on cardforge."""

from collections.abc import Iterator

from cardforge.engine.options import Options
from cardforge.model.deck import Deck
from cardforge.rules.designs import deck_words
from cardforge.rules.ir.code import listing
from cardforge.rules.nodes import shown
from cardforge.rules.play.game import setting_for
from cardforge.rules.play.machine import translate
from cardforge.rules.syntax.parse import parse

STAGES = ("parsed", "checked", "lowered", "wasm")


def stage(name: str, text: str, deck: Deck, options: Options, players: int) -> Iterator[str]:
    setting = setting_for(text, [deck] * players, options, players)
    if name == "parsed":
        parsed = parse(text, deck_words(deck.cards))
        yield from map(shown, (*parsed.definitions, *parsed.play, *map(tuple, parsed.verbs), *parsed.always))
    elif name == "checked":
        yield from setting.program.listing()
    else:
        module, _, wasm = translate(setting)
        yield from map(listing, module.functions.values()) if name == "lowered" else [wasm]
