"""Smiting's house rules, terms and rulings on abilities, for its chapter of the rulebook."""

from collections.abc import Iterator

from cardforge.games.built_in import example
from cardforge.games.smiting.options import SmitingOptions
from cardforge.model.deck import Deck
from cardforge.model.wording import count

EXAMPLES = (
    example(
        "When EX( \\(exhausted\\)), this {card} cannot block attack(s).",
        "When EX (exhausted), this Veve cannot block attacks.",
        "While EX",
        "Any other card may block even when it is EX.",
    ),
    example(
        "This {card} is EX until (the|its) owner's next turn.",
        "This Veve is EX until the owner’s next turn.",
        "While EX",
        "Once EX, it is ready at the start of that turn, a turn sooner than other cards.",
    ),
    example(
        "At the start of your turn, this {card} regains {n:text} Health.",
        "At the start of your turn, this card regains 1D4 Health.",
        "Your turn",
        "Never above the Health that it rolled.",
    ),
    example(
        "This {card} takes {n:int} (less|fewer) damage from each attack.",
        "This card takes 1 less damage from each attack.",
        "Attacked",
        "Also when it blocks. Damage is never below 0.",
    ),
    example(
        "Cards beside this {card} deal {n:int} extra damage.",
        "Cards beside this card deal 1 extra damage.",
        "Attacking",
        "Beside is the same row of the next column. Bonuses add up.",
    ),
)


def house_rules(options: SmitingOptions) -> Iterator[str]:
    usual = SmitingOptions()
    if (options.rows, options.columns) != (usual.rows, usual.columns):
        grid = f"{count(options.rows, 'row')} of {options.columns}"
        yield f"Each grid has up to {grid}, in place of the published {usual.rows} rows of {usual.columns}."
    if options.opening_attacks != usual.opening_attacks:
        attacks = count(options.opening_attacks, "attack")
        yield f"The game’s first turn allows {attacks}, in place of the usual {usual.opening_attacks}."
    if options.stall_turns != usual.stall_turns:
        turns = count(options.stall_turns, "turn")
        yield f"The game ends after {turns} with no card lost, in place of the usual {usual.stall_turns}."


def terms(deck: Deck, options: SmitingOptions) -> dict[str, str]:
    return {
        "Attack": "The dice that a card rolls for damage. A card whose Attack is None never attacks.",
        "Beside": "In the same row of the next column, on either side.",
        "Block": "To take an attack in the target’s place, with a card beside it or directly behind it.",
        "EX": (
            "Exhausted, by attacking or blocking. The card cannot attack until the start of its owner’s "
            "second turn after that. It can still block, unless its text says otherwise."
        ),
        "Grid": f"Your cards on the table, in rows of {options.columns}. The front row faces your opponent.",
        "Health": "The damage that a card can take before it leaves the grid. It is rolled only once.",
        "Ready": "Not EX.",
    }
