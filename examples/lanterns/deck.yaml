name: Lanterns
games: {lanterns: {}}
cards:
  - {name: Red 1, type: lantern, copies: 3, colour: Red, rank: 1}
  - {name: Red 2, type: lantern, copies: 2, colour: Red, rank: 2}
  - {name: Red 3, type: lantern, copies: 2, colour: Red, rank: 3}
  - {name: Red 4, type: lantern, copies: 1, colour: Red, rank: 4}
  - {name: Green 1, type: lantern, copies: 3, colour: Green, rank: 1}
  - {name: Green 2, type: lantern, copies: 2, colour: Green, rank: 2}
  - {name: Green 3, type: lantern, copies: 2, colour: Green, rank: 3}
  - {name: Green 4, type: lantern, copies: 1, colour: Green, rank: 4}
  - {name: Blue 1, type: lantern, copies: 3, colour: Blue, rank: 1}
  - {name: Blue 2, type: lantern, copies: 2, colour: Blue, rank: 2}
  - {name: Blue 3, type: lantern, copies: 2, colour: Blue, rank: 3}
  - {name: Blue 4, type: lantern, copies: 1, colour: Blue, rank: 4}
