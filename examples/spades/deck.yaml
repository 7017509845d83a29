name: Spades
types: [playing]
games: {spades: {}}
cards:
  - cards.csv
