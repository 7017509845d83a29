name: Windward
description: Sail from island to island, and sell your cargo where it is scarce.
types: [ship, cargo, island, coin]
fields: {price: int, speed: int, hold: int, value: int}
icons: icons

values:
  navy: "#1d3350"
  red: "#b53d27"
  paper: "#f4e9cf"
  gold: "#e2ac45"

# Their layouts are in the folder layouts/.
components:
  Ships: {where: {type: ship}, card_size: tarot, layout: ship, back: compass, art: "art/{name}.svg"}
  Cargo: {where: {type: cargo}, card_size: mini-euro, layout: cargo, back: compass, art: "art/{name}.svg"}
  Islands: {where: {type: island}, card_size: 46x40mm, shape: hexagon, layout: island, art: "art/{name}.svg"}
  Coins: {where: {type: coin}, card_size: 20x20mm, shape: circle, layout: coin}

cards:
  - {name: Sloop, type: ship, price: 3, speed: 4, hold: 1, text: "She draws so little that she may sail across a Reef."}
  - {name: Dhow, type: ship, price: 5, speed: 3, hold: 2, text: "When the wind is behind her, she has one more {wind}."}
  - {name: Junk, type: ship, price: 7, speed: 2, hold: 4, text: "Her sealed holds lose no {crate} to a storm."}
  - {name: Galleon, type: ship, price: 10, speed: 1, hold: 6, text: "When she sells three {crate} at once, take 2 {coin} more."}

  - {name: Tea, type: cargo, copies: 4, value: 2, text: "Two sell for 5 {coin}."}
  - {name: Spice, type: cargo, copies: 3, value: 3, text: "Spoils in a storm."}
  - {name: Silk, type: cargo, copies: 3, value: 4, text: "Sells only at an {anchor}."}
  - {name: Pearls, type: cargo, copies: 2, value: 6, text: "Takes up no {crate}."}

  - {name: Free Port, type: island, copies: 2, text: "{anchor} Sell"}
  - {name: Palm Cay, type: island, copies: 4, text: "{crate} Load"}
  - {name: Reef, type: island, copies: 3, text: "{wind} Stop"}

  - {name: Penny, type: coin, copies: 12, value: 1}
  - {name: Shilling, type: coin, copies: 6, value: 5}
  - {name: Crown, type: coin, copies: 4, value: 10}
