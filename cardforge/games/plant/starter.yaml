# A deck for Plant. Change anything, then run "cardforge build ." in this folder.
format: 1
name: My Plant Deck
colors: [Emerald, Gold]       # colour names, gem names, or hex codes in quotes
description: A small garden to start from.

required_copies:
  exemplar: 2                 # lint tells you when a card has another number

games:
  plant: {target: 30}         # rule options; the rulebook follows them

cards:
  - name: Acorn
    type: exemplar            # exemplar, enhance, material or veve
    kind: Tree                # a player opens with two Exemplars of different kinds
    copies: 2
    growth: 1                 # its place in the piles
    flavor: All the plans are in there somewhere.
  - name: Field Mouse
    type: exemplar
    kind: Beast
    copies: 2
    growth: 3
    abilities:                # "cardforge abilities" lists the sentences that bots can play
      - This card costs nothing in your Discard pile.
  - {name: Clover, type: exemplar, kind: Herb, copies: 2, growth: 5}    # a card fits on one line too
  - {name: Wren, type: exemplar, kind: Bird, copies: 2, growth: 7}
  - {name: Hare, type: exemplar, kind: Beast, copies: 2, growth: 9}
  - {name: Foxglove, type: exemplar, kind: Herb, copies: 2, growth: 11}
  - {name: Hazel, type: exemplar, kind: Tree, copies: 2, growth: 13}
  - {name: Barn Owl, type: exemplar, kind: Bird, copies: 2, growth: 15}
  - {name: Badger, type: exemplar, kind: Beast, copies: 2, growth: 17}
  - {name: Sunflower, type: exemplar, kind: Herb, copies: 2, growth: 19}
  - {name: Heron, type: exemplar, kind: Bird, copies: 2, growth: 21}
  - name: Great Oak
    type: exemplar
    kind: Tree
    copies: 2
    growth: 23
    abilities:
      - This card scores 1 extra point for each other Tree in its pile.
  - {name: Spring Water, type: material, copies: 2, growth: 8}
  - {name: Leaf Mould, type: material, copies: 2, growth: 16}
  - name: Second Thoughts
    type: enhance
    copies: 2
    abilities:
      - On your turn, return the top card of one of your piles to your hand.
