name: Duel
games: {duel: {}}
cards:
  - {name: Scout, type: creature, copies: 5, cost: 1, power: 1, toughness: 2}
  - {name: Archivist, type: creature, copies: 3, cost: 2, power: 1, toughness: 1, abilities: ["When this card is destroyed, draw 1 card."]}
  - {name: Pikeman, type: creature, copies: 4, cost: 3, power: 3, toughness: 3}
  - {name: Captain, type: creature, copies: 2, cost: 4, power: 2, toughness: 4, abilities: ["Your other Creatures have +1 power."]}
  - {name: Ogre, type: creature, copies: 2, cost: 6, power: 6, toughness: 5}
  - {name: Sabre, type: gear, copies: 3, cost: 2, abilities: ["The equipped Creature has +2 power."]}
  - {name: Bolt, type: spell, copies: 3, cost: 2, abilities: ["When you cast this card, deal 3 damage to a Creature or a player."]}
  - {name: Salve, type: spell, copies: 2, cost: 1, abilities: ["When you cast this card, gain 4 life."]}
