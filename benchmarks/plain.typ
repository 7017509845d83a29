// The bundled plain layout, as it falls on the benchmark's cards, nine to a sheet with cut marks.
#set page("us-letter", margin: (x: 0.5in, y: 0.25in))
#set text(font: "Fira Sans", size: 11.16pt)
#set par(leading: 0.5em)

#let colors = (
  exemplar: (rgb("#075c30"), white),
  enhance: (rgb("#c5714c"), black),
  material: (rgb("#e3d8ba"), black),
  veve: (rgb("#0a1c22"), white),
)
#let at(x, y, width, height, how, body) = place(dx: x, dy: y, block(width: width, height: height, align(how, body)))
#let title(size, color, words) = text(font: "Alegreya Sans", weight: 800, size: size, fill: color, words)

#let face(card) = {
  let (band, ink) = colors.at(card.type)
  block(width: 2.5in, height: 3.5in, {
    place(rect(width: 100%, height: 12mm, fill: band))
    place(bottom, rect(width: 100%, height: 9.3mm, fill: band))
    at(4.5mm, 3.2mm, 47.5mm, 7.6mm, horizon, title(13pt, ink, card.name))
    at(52mm, 3.2mm, 7mm, 7.6mm, horizon + right, title(17pt, ink, str(card.growth)))
    at(4.5mm, 13.2mm, 54.5mm, 4.3mm, horizon, title(8.5pt, band, upper(card.type.first()) + card.type.slice(1)))
    at(4.5mm, 18mm, 54.5mm, 60.6mm, horizon + center, card.abilities.join(" "))
    at(4.5mm, 80.4mm, 54.5mm, 5.2mm, horizon + center, title(10pt, ink, "Health " + card.health + " · Attack " + card.attack))
  })
}

#let marks = for x in range(4) {
  for y in range(4) {
    place(dx: x * 2.5in - 3.5pt, dy: y * 3.5in, line(length: 7pt, stroke: 0.3pt))
    place(dx: x * 2.5in, dy: y * 3.5in - 3.5pt, line(length: 7pt, angle: 90deg, stroke: 0.3pt))
  }
}

#for sheet in yaml("deck.yaml").cards.map(card => (face(card),) * card.copies).flatten().chunks(9) {
  pagebreak(weak: true)
  grid(columns: 3, ..sheet)
  place(top, marks)
}
