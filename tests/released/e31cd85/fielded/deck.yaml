name: Fielded
types: [beast]
card_size: mini
fields: {back: text, layout: text, shape: text}
cards:
  - {name: Boar, type: beast, back: bristles.png, layout: plain, shape: circle, text: "Pay {X} and {gem}."}
