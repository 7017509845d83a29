name: Blackjack
types: [playing]
games: {blackjack: {}}
cards:
  - cards.csv
