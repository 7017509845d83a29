name: Masquerade
games: {masquerade: {}}
cards:
  - name: Sentry
    type: guest
    copies: 5
    rank: 1
    abilities:
      - When you play this card, choose an exposed opponent. Choose a number from 2 to 7. If that player's standing is that number, that player leaves the game.
  - {name: Gossip, type: guest, copies: 2, rank: 2, abilities: ["When you play this card, look at an exposed opponent's hand."]}
  - name: Duellist
    type: guest
    copies: 2
    rank: 3
    abilities:
      - When you play this card, choose an exposed opponent. If that player's standing is less than your standing, that player leaves the game.
  - {name: Chaperone, type: guest, copies: 2, rank: 4, abilities: ["When you play this card, become protected."]}
  - name: Marshal
    type: guest
    copies: 2
    rank: 5
    abilities:
      - When you play this card, choose an exposed player. That player discards their hand, then draws a card.
  - {name: Duchess, type: guest, rank: 6, text: "You must play this if you hold a Marshal."}
  - {name: Heir, type: guest, rank: 7, abilities: ["When you discard this card, you leave the game."]}
