name: Bluff
games: {bluff: {}}
cards:
  - {name: Stable Hand, type: champion, copies: 4, might: 1}
  - {name: Squire, type: champion, copies: 4, might: 2}
  - {name: Archer, type: champion, copies: 4, might: 3}
  - {name: Knight, type: champion, copies: 4, might: 4}
  - {name: Paladin, type: champion, copies: 2, might: 6}
