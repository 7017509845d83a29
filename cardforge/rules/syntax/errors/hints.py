"""Things that rulebooks often say and a rules file says another way."""

import re

_HINTS = {
    r"\bdraws? up to\b": (
        'write "Draw until you have 5 cards." to refill, or "Repeat up to 5 times: Draw a card."'
    ),
    r"\b(?:wins?|won) the trick\b": (
        'write "The player who played the highest card in the trick becomes '
        'the leader.", and then move the cards'
    ),
    r"\b(?:wins?|won) the (?:round|hand)\b": 'say what that gives, as in "Score 1, then end the round."',
    r"\bout of the (?:round|hand)\b|\bfolds?\b": (
        'declare "A player may be folded.", and write "Become folded." and "Each player who is not folded"'
    ),
    r"\b(?:until|if|when)\b[^,]* pass(?:es|ed)?\b": (
        'declare "A player may be passed.", and write "Become passed." and "until every player is passed"'
    ),
    r"\bfirst (?:player|team) to\b": (
        'test it where it can happen, as in "If your score is at least 10, you win."'
    ),
    r"\bloses? (?:your|their) \w+\.?$": 'write "Subtract your bid from your score.", or "Set your bid to 0."',
    r'^".*" is .* or ': "give each a line of its own, under the same name",
    r"\bchoose .*, but (?:at most|no more)": (
        'write "Choose a number from 1 to the smaller of 10 and your chips."'
    ),
    r"^compare .*, low": (
        'define a term such as "A card\'s lowness is 14 minus its rank.", and compare by that'
    ),
    r"\bevenly\b": (
        'write "Deal every card to the players.", or give a number, as in "Deal 5 cards to each player."'
    ),
    r"\bantes?\b \d": 'write "Each player pays 1 chip to the pot."',
    r"\bthere is a tie\b(?! for)": 'say in what, as in "there is a tie for the highest score"',
    r"^choose one: ": 'end the line at "Choose one:", and give each choice a line under it',
    r"^when(?:ever)?\b": 'write it as a step that begins "If", where it can happen; or under "Always:"',
    r"\bthe (?:house|bank) wins\b": 'write "Everyone loses."',
    r"\breveals? cards\b.* until\b": (
        'write "Move the top card of the deck to the discards until it is a Heart."'
    ),
}


def hint(sentence: str) -> str | None:
    return next(
        (remedy for words, remedy in _HINTS.items() if re.search(words, sentence, re.IGNORECASE)), None
    )
