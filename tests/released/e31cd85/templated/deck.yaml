name: Templated Grove
vodun: {name: Agê, octagram: 4}
colors: [Amber, "#1f3f7a"]
copyright: © The Grove
numbered: true
games:
  plant: {target: 45}
  ubiquity: {stake: 1}
  smiting:
rulebook: [story.md, plant, ubiquity, smiting, cards]
types: [omen]
fields: {cost: int}
cards:
  - name: Old Iroko
    type: exemplar
    kind: Tree
    copies: 4
    growth: 18
    ubiquity: 9
    health: 2D12+1
    attack: None
    abilities:
      - This card scores 2 extra points in your Ascend pile.
    flavor: It was old when the disc was new.
  - {name: Heron, type: exemplar, kind: Bird, copies: 4, growth: 7, ubiquity: 3, art: heron.svg, artist: A. Painter}
  - {name: Hare, type: exemplar, kind: Beast, copies: 4, growth: 12, ubiquity: 112, text: "**Quick.** Roll {2d6}, *then* gain {health}."}
  - {name: Moth, type: exemplar, kind: Insect, copies: 4, growth: 3, ubiquity: 13}
  - {name: Graft, type: enhance, text: "One line.\nAnother."}
  - {name: River Clay, type: material, copies: 4, growth: 2, ubiquity: 12}
  - {name: Age Veve 1, type: veve, vodun: Agê, health: 1D10, attack: 1D4}
  - {name: Eclipse, type: omen, cost: 2}
