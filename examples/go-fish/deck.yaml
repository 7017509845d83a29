name: Go Fish
types: [playing]
games: {go-fish: {}}
cards:
  - cards.csv
