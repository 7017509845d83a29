"""Sentences that an error can offer, filled in with the game's own names."""

import re
from string import Formatter

from cardforge.model.wording import capital
from cardforge.rules.syntax.declared import Declared

_EXAMPLES = """
Gather every card into {deck}, then shuffle {deck}.
Deal 5 cards from {deck} to each player.
Draw 2 cards.
Draw a card until your hand has 5 cards.
Discard a card from {hand}.
Move the top card of {deck} to {pile}.
Move a card from {hand} to {pile}.
Move every card from {pile} to {hand}.
Move every card in {pile} except the top card of {pile} to {deck}.
Move a card from {hand} to the bottom of {deck}.
Move every {set} in {hand} to {pile}.
Shuffle {pile} into {deck}.
Give a card from {hand} to an opponent.
Take a random card from an opponent's hand.
Swap {hand} with an opponent's hand.
Reveal the top card of {deck}.
Look at an opponent's hand.
Turn the top card of {pile} face up.
Choose an opponent as the target.
Choose a card in {hand} as the pick.
Choose a {field} as the called {field}.
Choose a number from 1 to 6 as {counter}.
Choose one:
Add 1 to {counter}.
Take 1 from {counter}.
Set {counter} to 0.
Set {counter} to the number of cards in {pile}.
Gain 2 {number}.
Each opponent loses 1 {number}.
Pay 1 {number} to an opponent.
Score the total {field} in {pile}.
Score 1 for each card in {pile}.
Roll a D6, then add that number to {counter}.
It becomes {state}.
Become {status}.
The player on your left becomes the {role}.
The next player skips their turn.
Take another turn.
Reverse the turn order.
End your turn.
You may {verb}.
Each player in turn may {verb}.
If you can, {verb}.
At the same time, each player moves a card from their hand to {pile}.
If {hand} is empty, you win.
If {counter} is 0 or less, you lose.
If {counter} is at least 10:
If there is a {noun} in {hand}:
If it is a {noun}:
If its {field} is the {field} of the top card of {pile}:
If only 1 player is left, that player wins.
Otherwise, if {pile} is empty:
Only if its {field} is at most {counter}.
Its {field} must be the {field} of the top card of {pile} if possible.
The player with the highest {number} wins.
Everyone wins.
Each player:
For each card in {pile}:
Repeat 3 times:
Repeat until {deck} is empty:
Take turns until any player's {number} is at least 10:
Play rounds until any player's {number} is at least 10:
When you play this card, draw 1 card.
the total {field} in their hand
the number of cards in their hand
its {field} is at least 3
cards of the same {field}
cards of consecutive {field}s
"Best" is 1 {set}.
"Best" is 2 {set}s, worth 5.
"Nothing" is anything.
Compare the order of this list.
Compare the cards by {field}.
10, if its {field} is at least 3.
Otherwise 0.
"""
_ABILITIES = """
When you play this card, draw 1 card.
When you play this card, each opponent loses 1 {number}.
When you discard this card, gain 1 {number}.
When an opponent plays a card, gain 1 {number}.
At the start of your turn, gain 1 {number}.
At the end of the round, score 1 for each card in {pile}.
On your turn, target opponent discards a card.
On your turn, look at an opponent's hand.
On your turn, move the top card of {pile} to {hand}.
On your turn, target {noun} gets +2 {field} until end of turn.
Your other cards have +1 {field}.
This card gets +1 {field} for each {noun} in {pile}.
Your opponents cannot {verb}.
"""
#: A file with so many examples of its own needs none made for it.
_ENOUGH = 10
_FILLERS = {"card": "a card from your hand", "number": "2", "player": "an opponent", "pile": "your hand"}


def examples(declared: Declared, on_cards: bool = False) -> list[str]:
    """Some may not suit the game, so the caller parses those that it would offer."""

    def pile(name: str | None) -> list[str]:
        return [f"{'your' if declared.piles[name].owned else 'the'} {name}"] if name else []

    def attributes(holder: str, *sorts: str) -> list[str]:
        found = [
            name
            for (whose, name), one in declared.attributes.items()
            if whose == holder and one.sort in sorts and one.line
        ]
        return found[:6]

    numbers = [*attributes("player", "number"), "score"]
    verbs = [
        " ".join(
            f"{words} {_FILLERS[slot.sort] if slot else ''}"
            for words, slot in zip(verb.words, (*verb.slots, None), strict=True)
        )
        for verb in declared.verbs
    ]
    names = {
        "deck": pile(declared.usual_pile("draw")),
        "hand": pile(declared.usual_pile("hand")),
        "pile": [each for name in list(declared.piles)[:8][::-1] for each in pile(name)],
        "counter": [
            *(f"your {name}" for name in numbers),
            *(f"the {name}" for name in attributes("shared", "number")),
        ],
        "number": numbers,
        "field": attributes("card", "number", "word"),
        "state": attributes("card", "flag"),
        "status": attributes("player", "flag"),
        "role": attributes("shared", "player"),
        "noun": list(declared.types)[:4],
        "set": list(declared.sets)[:2],
        "verb": [re.sub(" +", " ", verb).strip() for verb in verbs[:20]],
    }
    if on_cards and len(declared.examples) >= _ENOUGH:
        return declared.examples
    made = [*declared.examples] if on_cards else [f"{capital(verb)}." for verb in names["verb"]]
    for example in (_ABILITIES if on_cards else _EXAMPLES).strip().splitlines():
        keys = {key for _, key, _, _ in Formatter().parse(example) if key}
        if all(names[key] for key in keys):
            for turn in range(max((len(names[key]) for key in keys), default=1)):
                made.append(example.format(**{key: names[key][turn % len(names[key])] for key in keys}))
    return list(dict.fromkeys(made))
