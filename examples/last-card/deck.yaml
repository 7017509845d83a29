name: Last Card
games: {last-card: {}}
cards:
  - {name: Red 1, type: number, copies: 2, colour: Red, rank: 1}
  - {name: Red 2, type: number, copies: 2, colour: Red, rank: 2}
  - {name: Red 3, type: number, copies: 2, colour: Red, rank: 3}
  - {name: Red 4, type: number, copies: 2, colour: Red, rank: 4}
  - {name: Red 5, type: number, copies: 2, colour: Red, rank: 5}
  - {name: Red 6, type: number, copies: 2, colour: Red, rank: 6}
  - name: Red Skip
    type: skip
    copies: 2
    colour: Red
    abilities: ["When you play this card, the next player skips their turn."]
  - name: Red Reverse
    type: reverse
    copies: 2
    colour: Red
    abilities: ["When you play this card, reverse the turn order."]
  - name: Red Penalty
    type: penalty
    copies: 2
    colour: Red
    abilities: ["When you play this card, the next player draws 2 cards."]
  - {name: Green 1, type: number, copies: 2, colour: Green, rank: 1}
  - {name: Green 2, type: number, copies: 2, colour: Green, rank: 2}
  - {name: Green 3, type: number, copies: 2, colour: Green, rank: 3}
  - {name: Green 4, type: number, copies: 2, colour: Green, rank: 4}
  - {name: Green 5, type: number, copies: 2, colour: Green, rank: 5}
  - {name: Green 6, type: number, copies: 2, colour: Green, rank: 6}
  - name: Green Skip
    type: skip
    copies: 2
    colour: Green
    abilities: ["When you play this card, the next player skips their turn."]
  - name: Green Reverse
    type: reverse
    copies: 2
    colour: Green
    abilities: ["When you play this card, reverse the turn order."]
  - name: Green Penalty
    type: penalty
    copies: 2
    colour: Green
    abilities: ["When you play this card, the next player draws 2 cards."]
  - {name: Blue 1, type: number, copies: 2, colour: Blue, rank: 1}
  - {name: Blue 2, type: number, copies: 2, colour: Blue, rank: 2}
  - {name: Blue 3, type: number, copies: 2, colour: Blue, rank: 3}
  - {name: Blue 4, type: number, copies: 2, colour: Blue, rank: 4}
  - {name: Blue 5, type: number, copies: 2, colour: Blue, rank: 5}
  - {name: Blue 6, type: number, copies: 2, colour: Blue, rank: 6}
  - name: Blue Skip
    type: skip
    copies: 2
    colour: Blue
    abilities: ["When you play this card, the next player skips their turn."]
  - name: Blue Reverse
    type: reverse
    copies: 2
    colour: Blue
    abilities: ["When you play this card, reverse the turn order."]
  - name: Blue Penalty
    type: penalty
    copies: 2
    colour: Blue
    abilities: ["When you play this card, the next player draws 2 cards."]
