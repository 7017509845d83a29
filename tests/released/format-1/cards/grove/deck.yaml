# Every key of format 1, and every way of including cards.
format: 1
name: Agê’s Grove
vodun: {name: Agê, purview: [Forests, Harvest], birth_order: 5, octagram: 4}
colors: [Green, "#f1ebdd"]
description: >-
  Hard to remove
  from the grid.
credits: Sample content.
total: 19
required_copies:
  exemplar: 2
  veve: {min: 1, max: 2}
  "No": 3
games:
  plant: {target: 45, third_card: off, equal_growth: true}
  smiting:
thresholds: {seat: 4, card: 12, unfinished: 2}
locked: [Old Iroko, target, No.growth]
types: [omen]
fields: {cost: int, weight: number, faction: text, rare: bool, luck: dice}
theme: low-ink
card_size: 63x88mm
back: art/back.png
fonts: {title: Fira Sans, text: Fira Sans}
artist: A. Painter
copyright: © The Grove
numbered: true
rulebook: [story.md, plant, cards]
cards:
  - &tree
    name: Old Iroko
    type: exemplar
    kind: Tree
    copies: 2
    growth: 18
    ubiquity: 7
    health: 2d12+1
    attack: None
    abilities:
      - This card scores 2 extra points in your Ascend pile.
    text: |
      **Old.**
      Wise.
    flavor: It was old when the disc was new.
    art: art/iroko.png
    art_fit: fit
    art_focus: [0.5, 0.25]
    artist: B. Painter
    number: 007
    vodun: Agê
    sample: true
  - {<<: *tree, name: No, kind: Shrub, copies: 3, growth: 4, attack: d4}
  - {name: 1.10, type: enhance, kind: Totem, copies: 0}
  - {name: Eclipse, type: omen, cost: 2, weight: 1.5, faction: Night, rare: yes, luck: d6}
  - more.csv
  - {file: plain.tsv, header: false, encoding: cp850, columns: {name: 1, type: 2, copies: 3}}
  - {file: book.xlsx, sheet: Stones, columns: {name: Pierre}, ignore: [Notes]}
  - book.ods
  - list.json
  - file: ../veve.yaml
    only: [Gu Veve 1]
    set: {Gu Veve 1: {growth: 4}}
