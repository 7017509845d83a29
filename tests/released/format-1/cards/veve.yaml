cards:
  - {name: Gu Veve 1, type: veve, vodun: Gu, octagram: 2, health: 1D10}
  - {name: Gu Veve 2, type: veve}
