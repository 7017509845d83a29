# A deck for Smiting, whose combat rules are provisional and cardforge's own.
# Change anything, then run "cardforge build ." in this folder.
format: 1
name: My Smiting Deck
colors: [Garnet, Gold]        # colour names, gem names, or hex codes in quotes
description: A small band from the hills.

games:
  smiting: {columns: 5, rows: 4, opening_attacks: 3}   # rule options; the rulebook follows them

cards:
  - name: Hill Ram
    type: exemplar            # exemplar, enhance, material or veve
    copies: 4
    health: 2D6               # rolled as the card is laid out
    attack: 1D8               # rolled for each attack
    flavor: It has never gone round anything.
  - {name: Kestrel, type: exemplar, copies: 4, health: 1D8, attack: 2D6}    # a card fits on one line too
  - name: Old Tortoise
    type: exemplar
    copies: 4
    health: 2D6
    attack: 1D4
    abilities:                # "cardforge abilities" lists the sentences that bots can play
      - This card takes 1 less damage from each attack.
  - name: Salamander
    type: exemplar
    copies: 4
    health: 1D12
    attack: 1D6
    abilities:
      - At the start of your turn, this card regains 1D4 Health.
  - name: War Drum
    type: enhance
    kind: Totem
    copies: 2
    health: 2D6
    attack: None
    abilities:
      - Cards beside this card deal 2 extra damage.
  - {name: Boulder, type: material, copies: 2, health: 3D6, attack: None}
