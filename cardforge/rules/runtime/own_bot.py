"""What a built-in game's hand-written bot can ask, in the words of the game's rules file.

Such a bot is a module in the same small part of Python as these routines, with the functions `own_choice`
and `own_notice`. It makes the decisions that it knows, and the self-taught bot makes the rest. While it
chooses, every card that its player does not know is a blank. `lower.own_bot` gives these their meaning.
"""

#: What `own_choice` gives for a decision that it leaves to the self-taught bot.
NOT_KNOWN = -1
#: The largest number for which `chance_to_roll` is worked out.
MOST_ROLLED = 40


def own_choice(player: int) -> int:
    """An option, or `Work.count` to decline. It sets `Work.settled` if a search need not try others."""
    raise NotImplementedError


def own_notice(player: int, option: int) -> None:
    """Of every decision, by anyone. What all can see of it may be kept in `Table.noticed`."""
    raise NotImplementedError


def of_card(name: str, card: int) -> int:
    """As abilities leave it, like the next two."""
    raise NotImplementedError


def of_player(name: str, player: int) -> int:
    raise NotImplementedError


def of_table(name: str) -> int:
    raise NotImplementedError


def pile_of(name: str, player: int) -> int:
    """For a shared pile the player is 0."""
    raise NotImplementedError


def says(words: str, form: int) -> int:
    """Whether these words are in a form's label, or else in the line of the rules that offers it."""
    raise NotImplementedError


def is_a(noun: str, card: int) -> int:
    raise NotImplementedError


def copies_of(card: int) -> int:
    """In the whole deck."""
    raise NotImplementedError


def rank_by(field: str, card: int) -> int:
    """Its place among the deck's values of a field, from 0 to 15."""
    raise NotImplementedError


def twice_mean(field: str, card: int) -> int:
    """Of a field of dice."""
    raise NotImplementedError


def twice_printed(pattern: str, card: int) -> int:
    """Twice the total of the numbers or mean rolls that a pattern's group finds in its abilities."""
    raise NotImplementedError


def chance_to_roll(field: str, card: int, number: int) -> int:
    """In hundredths, that its dice give at least a number from 0 to `MOST_ROLLED`."""
    raise NotImplementedError


def find_best(combination: str, player: int) -> None:
    """Leave the player's best combination in `Sets`."""
    raise NotImplementedError
