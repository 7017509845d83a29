name: Klondike
types: [playing]
games: {klondike: {}}
cards:
  - cards.csv
