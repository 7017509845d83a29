format: 1
name: Border Skirmish
colors: [Slate, Amber]
games:
  skirmish: {hand: 5, target: 12}
types: [soldier]
cards:
  - {name: Drummer, type: soldier, copies: 4, power: 1}
  - {name: Scout, type: soldier, copies: 4, power: 2}
  - {name: Slinger, type: soldier, copies: 4, power: 3}
  - name: Spy
    type: soldier
    copies: 4
    power: 4
    abilities:
      - This card scores 1 extra point when it wins a trick.
  - {name: Archer, type: soldier, copies: 4, power: 5}
  - {name: Pikeman, type: soldier, copies: 4, power: 6}
  - {name: Rider, type: soldier, copies: 4, power: 7}
