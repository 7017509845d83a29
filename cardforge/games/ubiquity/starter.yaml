# A deck for Ubiquity. Change anything, then run "cardforge build ." in this folder.
format: 1
name: My Ubiquity Deck
colors: [Sapphire, Silver]    # colour names, gem names, or hex codes in quotes
description: Weather to bet on.

required_copies:
  exemplar: 3                 # lint tells you when a card has another number

games:
  ubiquity: {stake: 6, ante: 1}   # rule options; the rulebook follows them

cards:
  - name: Aurora
    type: exemplar            # Exemplars make the pairs and trios
    copies: 3
    ubiquity: 1               # between equal hands, the higher score wins
    flavor: Worth staying up for.
  - {name: Hail, type: exemplar, copies: 3, ubiquity: 2}    # a card fits on one line too
  - {name: Rainbow, type: exemplar, copies: 3, ubiquity: 3}
  - {name: Thunder, type: exemplar, copies: 3, ubiquity: 4}
  - {name: Snow, type: exemplar, copies: 3, ubiquity: 5}
  - {name: Fog, type: exemplar, copies: 3, ubiquity: 6}
  - {name: Frost, type: exemplar, copies: 3, ubiquity: 7}
  - {name: Rain, type: exemplar, copies: 3, ubiquity: 8}
  - {name: Cloud, type: exemplar, copies: 3, ubiquity: 9}
  - name: Weathervane
    type: veve                # a Veve is wild
    copies: 3
  - name: Raindrop
    type: material            # the stakes: 24 are enough for four players
    copies: 24
