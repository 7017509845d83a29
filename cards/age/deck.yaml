# Agê's deck, which plays Plant.
#
# Smiting and Plant are games by PRL Serials. cardforge is not their project.
# Every card marked "sample: true", and each Growth Score given to a Veve, is sample content made for cardforge.
format: 1
name: Agê’s First Deck
vodun:
  name: Agê
  purview: [Forests, Jungles, Harvest, Food, Service, Regeneration, Vegetation, Natural World]
  birth_order: 5
  octagram: 4
colors: [Green, Pearl]
description: >-
  Every being here comes from Agê’s own disc, where whatever is cut down grows back. Her deck wins by lasting,
  and is meant to be hard to clear from the Smiting grid. On its own it plays Plant, a race to tend two piles at once.
credits: >-
  Smiting and Plant are games by PRL Serials. This deck was made with cardforge, which is not their project.
  The names, dice and abilities of 19 Veve are as they published them. All other cards, and every Growth Score,
  were made for cardforge.
total: 60
required_copies:
  exemplar: 2
  enhance: 1
  material: 1
  veve: 1
games:
  plant: {target: 60}
  smiting: {}

cards:
  # Exemplars: beings of the forest and the harvest
  - name: Millet Sprite
    type: exemplar
    kind: Crop
    vodun: Agê
    copies: 2
    growth: 2
    health: 1D8+2
    attack: 1D6
    abilities:
      - This card scores 1 extra point on top of a pile.
      - At the start of your turn, this card regains 1D4 Health.
    flavor: One seed, and a whole field of opinions.
    sample: true

  - name: Termite Queen
    type: exemplar
    kind: Swarm
    vodun: Agê
    copies: 2
    growth: 5
    health: 2D6+2
    attack: 1D8
    abilities:
      - This card costs nothing in your Discard pile.
      - At the start of your turn, this card regains 1D4 Health.
    flavor: Nothing that falls in her forest is wasted.
    sample: true

  - name: Yam Elder
    type: exemplar
    kind: Crop
    vodun: Agê
    copies: 2
    growth: 9
    health: 2D8
    attack: 1D6
    abilities:
      - If you are the plant, this card scores 2 extra points.
      - At the start of your turn, this card regains 1D4 Health.
    flavor: He does his best thinking underground.
    sample: true

  - name: Weaver Flock
    type: exemplar
    kind: Swarm
    vodun: Agê
    copies: 2
    growth: 12
    health: 2D6
    attack: 1D12
    abilities:
      - This card scores 2 extra points in your Ascend pile.
      - When this card dies, deal 1D4 damage to the card that destroyed it.
    flavor: A hundred nests, and every one a first draft.
    sample: true

  - name: Dusk Duiker
    type: exemplar
    kind: Beast
    vodun: Agê
    copies: 2
    growth: 16
    health: 2D6
    attack: 1D8
    abilities:
      - This card scores 2 extra points in your Descend pile.
      - "EX: Heal 1D8 Health to an adjacent ally."
    flavor: Follow her downhill. She knows where the water is.
    sample: true

  - name: Oil Palm
    type: exemplar
    kind: Tree
    vodun: Agê
    copies: 2
    growth: 19
    health: 2D8+2
    attack: 1D6
    abilities:
      - This card scores 1 extra point for each other Tree in its pile.
      - At the start of your turn, this card regains 1D4 Health.
    flavor: Roof, lamp, broom and supper.
    sample: true

  - name: Pangolin Warden
    type: exemplar
    kind: Beast
    vodun: Agê
    copies: 2
    growth: 22
    health: 2D8
    attack: 1D8
    abilities:
      - This card takes 1 less damage from each attack.
      - When this card blocks, deal 2 damage to the attacker.
    flavor: He has won every argument by curling up.
    sample: true

  - name: Strangler Fig
    type: exemplar
    kind: Tree
    vodun: Agê
    copies: 2
    growth: 26
    health: 2D8
    attack: 1D12
    abilities:
      - This card scores 2 fewer points.
      - At the start of your turn, this card regains 1D6 Health.
    flavor: It began as a guest.
    sample: true

  - name: Harvest Mother
    type: exemplar
    kind: Spirit
    vodun: Agê
    copies: 2
    growth: 29
    health: 2D8+2
    attack: 1D6
    abilities:
      - This card scores 1 extra point for each other Crop in its pile.
      - At the start of your turn, this card regains 1D4 Health.
    flavor: She counts the bowls before she counts the grain.
    sample: true

  - name: Grove Leopard
    type: exemplar
    kind: Beast
    vodun: Agê
    copies: 2
    growth: 33
    health: 2D6+2
    attack: 1D10
    abilities:
      - This card scores 1 extra point.
      - Whenever this card destroys an enemy, it gets +1 Attack permanently.
    flavor: You have walked past her eleven times.
    sample: true

  - name: Forest Elephant
    type: exemplar
    kind: Beast
    vodun: Agê
    copies: 2
    growth: 36
    health: 2D12
    attack: 1D12
    abilities:
      - If you are the plant, this card scores 1 extra point for each other Beast in its pile.
      - This card takes 1 less damage from each attack.
    flavor: Every path here was once her idea.
    sample: true

  - name: Old Iroko
    type: exemplar
    kind: Tree
    vodun: Agê
    copies: 2
    growth: 39
    health: 3D8+2
    attack: None
    abilities:
      - This card scores 2 extra points on top of a pile.
      - This card takes 1 less damage from each attack.
    flavor: Ask before you sit in its shade.
    sample: true

  # Enhance cards
  - name: Transplant
    type: enhance
    copies: 1
    abilities:
      - On your turn, return the top card of one of your piles to your hand.
    flavor: Right seedling, wrong hill.
    sample: true

  - name: Turn of Seasons
    type: enhance
    copies: 1
    abilities:
      - On your turn, swap your Ascend and Descend piles.
    flavor: What climbed now falls. What fell now climbs.
    sample: true

  - name: Graft
    type: enhance
    copies: 1
    abilities:
      - On your turn, your next card ignores the Growth Score beneath it.
    flavor: Bind it tight, and the root need never know.
    sample: true

  - name: Locust Wind
    type: enhance
    copies: 1
    abilities:
      - On your turn, put the top card of an opponent’s pile into their Discard pile.
    flavor: It sounds like rain until it lands.
    sample: true

  - name: First Fruits
    type: enhance
    copies: 1
    abilities:
      - On your turn, become the plant.
    flavor: The first basket goes to the one who fed the soil.
    sample: true

  - name: Thorn Hedge
    type: enhance
    copies: 1
    abilities:
      - When an opponent places a card on your pile, return it to their hand.
    flavor: A polite way to say no.
    sample: true

  - name: Compost Heap
    type: enhance
    copies: 1
    abilities:
      - When an opponent places a card on your pile, put it into their Discard pile.
    flavor: Thank you for the gift. It will rot nicely.
    sample: true

  - name: Deep Roots
    type: enhance
    copies: 1
    abilities:
      - When an opponent plays an Enhance, cancel it.
    flavor: The storm tells it differently.
    sample: true

  # Material
  - name: Black Loam
    type: material
    kind: Soil
    copies: 1
    growth: 1
    health: 2D6
    attack: None
    flavor: Ten thousand leaves, finally agreeing.
    sample: true

  - name: River Clay
    type: material
    kind: Soil
    copies: 1
    growth: 7
    health: 2D6
    attack: None
    abilities:
      - This card may be placed on either of your piles, regardless of its Growth Score.
    flavor: It remembers every thumb.
    sample: true

  - name: Raffia Cord
    type: material
    kind: Fibre
    copies: 1
    growth: 14
    health: 1D12
    attack: None
    abilities:
      - This card may be placed on either of your piles, regardless of its Growth Score.
    flavor: Most of the village is tied together with it.
    sample: true

  - name: Calabash
    type: material
    kind: Vessel
    copies: 1
    growth: 20
    health: 1D12
    attack: None
    flavor: Grown, not made, and better for it.
    sample: true

  - name: Kola Nut
    type: material
    kind: Seed
    copies: 1
    growth: 27
    health: 1D12
    attack: None
    abilities:
      - This card may be placed on either of your piles, regardless of its Growth Score.
    flavor: Broken in two, it makes a friend.
    sample: true

  - name: Wild Honey
    type: material
    kind: Food
    copies: 1
    growth: 34
    health: 1D12
    attack: None
    abilities:
      - This card may be placed on either of your piles, regardless of its Growth Score.
    flavor: Priced in stings.
    sample: true

  - name: Heartwood
    type: material
    kind: Timber
    copies: 1
    growth: 40
    health: 2D8
    attack: None
    flavor: Every dry year, written in a ring.
    sample: true

  # The Veve, with sample Growth Scores so that they can be played
  - file: ../veve.yaml
    set:
      Sakpata Veve 1: {growth: 3}
      Sakpata Veve 2: {growth: 15}
      Sakpata Veve 3: {growth: 28}
      Agbe Veve 1: {growth: 4}
      Agbe Veve 2: {growth: 17}
      Agbe Veve 3: {growth: 30}
      Jo Veve 1: {growth: 6}
      Jo Veve 2: {growth: 18}
      Jo Veve 3: {growth: 31}
      Age Veve 1: {growth: 8}
      Age Veve 2: {growth: 21}
      Age Veve 3: {growth: 32}
      Gu Veve 1: {growth: 10}
      Gu Veve 2: {growth: 23}
      Gu Veve 3: {growth: 35}
      Legba Veve 1: {growth: 11}
      Legba Veve 2: {growth: 24}
      Legba Veve 3: {growth: 37}
      Xevioso Veve 1: {growth: 13}
      Xevioso Veve 2: {growth: 25}
      Xevioso Veve 3: {growth: 38}
