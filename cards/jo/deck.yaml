# Jo's deck, which plays Ubiquity.
#
# Smiting and Ubiquity are games by PRL Serials. cardforge is not their project.
# Every card marked "sample: true" is sample content made for cardforge.
format: 1
name: Jo’s First Deck
vodun:
  name: Jo
  purview: [Iron, Technology, Fury, War]
  birth_order: 3
  octagram: 3
colors: [White, Citrine]
description: >-
  Jo keeps the things that are everywhere and that nobody can quite draw: a silence, a hunch, the smell before rain.
  On the Smiting grid they strike hard and are soon gone. On its own her deck plays Ubiquity, a game of sets and nerve.
credits: >-
  Smiting and Ubiquity are games by PRL Serials. This deck was made with cardforge, which is not their project.
  The names, dice and abilities of the Veve are as they published them. All other cards, and the choice of Veve,
  were made for cardforge.
total: 99
required_copies:
  exemplar: 3
  enhance: 1
  material: 9
  veve: 2
games:
  ubiquity: {stake: 9, ante: 1, totems: on}
  smiting: {}

cards:
  # Exemplars: things that are hard to describe. The more often one is met, the higher its Ubiquity Score.
  - name: Déjà Vu
    type: exemplar
    kind: Feeling
    vodun: Jo
    copies: 3
    ubiquity: 1
    health: 1D8
    attack: 2D8
    flavor: You have read this card before.
    sample: true

  - name: Scent of Rain
    type: exemplar
    kind: Trace
    vodun: Jo
    copies: 3
    ubiquity: 2
    health: 1D12
    attack: 2D6
    flavor: The ground says it first.
    sample: true

  - name: Vertigo
    type: exemplar
    kind: Feeling
    vodun: Jo
    copies: 3
    ubiquity: 3
    health: 1D6
    attack: 2D8+1
    abilities:
      - "EX: Exhaust target enemy."
    flavor: The cliff is quite still. It is you who are falling.
    sample: true

  - name: Mirage
    type: exemplar
    kind: Trace
    vodun: Jo
    copies: 3
    ubiquity: 4
    health: 1D8
    attack: 2D8
    flavor: Always the same distance away.
    sample: true

  - name: Hunch
    type: exemplar
    kind: Feeling
    vodun: Jo
    copies: 3
    ubiquity: 5
    health: 1D8
    attack: 1D20
    abilities:
      - When you Dissipate, take back your ante.
    flavor: It arrives without its reasons.
    sample: true

  - name: Echo
    type: exemplar
    kind: Trace
    vodun: Jo
    copies: 3
    ubiquity: 6
    health: 1D12
    attack: 2D6+1
    flavor: It has the last word, and it is yours.
    sample: true

  - name: Longing
    type: exemplar
    kind: Feeling
    vodun: Jo
    copies: 3
    ubiquity: 7
    health: 2D6
    attack: 2D6+2
    flavor: The exact shape of something else.
    sample: true

  - name: Horizon
    type: exemplar
    kind: Expanse
    vodun: Jo
    copies: 3
    ubiquity: 8
    health: 2D8
    attack: 1D12
    flavor: Everyone has seen it. No one has been.
    sample: true

  - name: Silence
    type: exemplar
    kind: Expanse
    vodun: Jo
    copies: 3
    ubiquity: 9
    health: 2D6
    attack: 2D8
    flavor: Name it and it is gone.
    sample: true

  - name: Shadow
    type: exemplar
    kind: Trace
    vodun: Jo
    copies: 3
    ubiquity: 10
    health: 2D6
    attack: 2D8+1
    flavor: It has followed you all day and asked for nothing.
    sample: true

  - name: Breath
    type: exemplar
    kind: Expanse
    vodun: Jo
    copies: 3
    ubiquity: 11
    health: 1D12
    attack: 2D6+2
    flavor: Borrowed, and given straight back.
    sample: true

  - name: Time
    type: exemplar
    kind: Expanse
    vodun: Jo
    copies: 3
    ubiquity: 12
    health: 2D8
    attack: 2D8+1
    abilities:
      - This card wins ties.
    flavor: There was more of it a moment ago.
    sample: true

  # Totems, which are played in Ubiquity and stand in the Smiting grid
  - name: Wind Chime
    type: enhance
    kind: Totem
    copies: 1
    health: 2D6
    attack: None
    abilities:
      - Cards beside this card deal 2 extra damage.
      - "Totem: Draw 2 cards."
    flavor: It gives the air something to say.
    sample: true

  - name: Empty Mask
    type: enhance
    kind: Totem
    copies: 1
    health: 2D8
    attack: None
    abilities:
      - Cards beside this card deal 1 extra damage.
      - "Totem: Swap a card in your hand with a card in the Draft."
    flavor: Someone is wearing it.
    sample: true

  - name: Iron Bell
    type: enhance
    kind: Totem
    copies: 1
    health: 1D12
    attack: None
    abilities:
      - Cards beside this card deal 3 extra damage.
      - "Totem: Each opponent discards a card at random, then draws a card."
    flavor: The note goes on long after you stop hearing it.
    sample: true

  # Material: six stakes of nine, one for each player
  - name: Cowrie
    type: material
    kind: Shell
    copies: 9
    health: 1D8
    attack: None
    flavor: Small change from a distant sea.
    sample: true

  - name: Citrine
    type: material
    kind: Stone
    copies: 9
    health: 1D12
    attack: None
    flavor: Late afternoon, kept for later.
    sample: true

  - name: White Chalk
    type: material
    kind: Stone
    copies: 9
    health: 1D6
    attack: None
    flavor: For drawing round what cannot be drawn.
    sample: true

  - name: Iron Filings
    type: material
    kind: Metal
    copies: 9
    health: 1D8
    attack: 1D6
    flavor: They all point at something you cannot see.
    sample: true

  - name: Sea Salt
    type: material
    kind: Stone
    copies: 9
    health: 1D8
    attack: None
    flavor: What the wave leaves out of its story.
    sample: true

  - name: Spun Glass
    type: material
    kind: Glass
    copies: 9
    health: 1D6
    attack: 1D8
    flavor: Very nearly not there.
    sample: true

  # The six wild Veve
  - file: ../veve.yaml
    only: [Jo Veve 1, Jo Veve 2, Jo Veve 3]
    set:
      Jo Veve 1: {copies: 2}
      Jo Veve 2: {copies: 2}
      Jo Veve 3: {copies: 2}
