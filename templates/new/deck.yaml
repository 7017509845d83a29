# A deck for a game of your own. Lines that start with # are comments.
# Keep the indenting, and put quotes round any text that holds ": ".
name: My Deck
description: Keep your lantern lit and reach the far side of the marsh.
colors: [Teal, Amber]    # names, gem names, or hex in quotes such as "#1f6f6b"

# Your game's types of card, and the values that its cards may carry.
# A field is int, number, text, bool or dice.
types: [creature, spell, place]
fields:
  cost: int
  power: int

cards:
  - name: Lantern Fox
    type: creature
    kind: Beast          # a subtype
    copies: 3
    cost: 2
    power: 3
    text: When this enters play, look at the top card of your deck.
    flavor: It knows the dry way across.
    # art: art/fox.jpg   # without art, a card gets an emblem

  - name: Heron Sentry
    type: creature
    kind: Bird
    copies: 2
    cost: 3
    power: 4
    text: "**Watchful:** your other creatures cannot be surprised."

  - name: Rising Mist
    type: spell
    copies: 3
    cost: 1
    text: Return a creature to its owner's hand, then draw a card.

  - name: Sunken Bridge
    type: place
    text: Spells cost 1 less while you stand here.

  # Cards can also come from a spreadsheet in this folder:
  # - more-cards.csv
