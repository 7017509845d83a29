name: Faulty
total: 40
required_copies: {exemplar: 2}
games:
  plant: {target: many, goal: 3}
  chess: {}
cards:
  - {name: Wolf 1, type: exemplar, copies: 2, growth: 1, health: lots}
  - {name: Wolf 2, type: exemplar, copies: 3, growth: 2, attack: 1D7}
  - {name: Wolf 4, type: exemplar, copies: 2, health: 1D10, art: wolf.png}
  - {name: Wolf 4, type: exemplar, copies: 2, growth: 4, colour: red}
  - {name: Mist, type: weather}
  - {name: Graft, type: enhance, abilities: [Win the game.]}
rulebook: [glossary]
