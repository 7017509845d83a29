name: Saved Grove
vodun: {name: Agê, octagram: 4}
colors: [Green, Pearl]
copyright: © The Grove
numbered: true
games:
  plant: {target: 45}
types: [omen]
fields: {cost: int}
cards:
  - name: Old Iroko
    type: exemplar
    kind: Tree
    copies: 2
    growth: 18
    health: 2D12+1
    attack: None
    abilities:
      - This card scores 2 extra points in your Ascend pile.
    flavor: It was old when the disc was new.
  - {name: Heron, type: exemplar, kind: Bird, copies: 2, growth: 7, ubiquity: 3, art: heron.svg, artist: A. Painter}
  - {name: Hare, type: exemplar, kind: Beast, copies: 2, growth: 12, text: "**Quick.** Roll {2d6}, *then* gain {health}."}
  - {name: Moth, type: exemplar, kind: Insect, copies: 2, growth: 3}
  - {name: Graft, type: enhance, text: "One line.\nAnother."}
  - {name: River Clay, type: material, copies: 2, growth: 2}
  - {name: Age Veve 1, type: veve, vodun: Agê, health: 1D10, attack: 1D4}
  - {name: Eclipse, type: omen, cost: 2}
