defaults: {color: "{{ paper }}", align: center, valign: middle}
boxes:
  - {image: "{{ art }}"}
  - {name: band, fill: "{{ navy }}", y: 28mm}
  - {text: "{{ name | upper }}", x: 10mm, y: 28.6mm, width: 26mm, height: 4.6mm, font: title, size: 9.5pt, letter_spacing: 1pt}
  - {text: "{{ text }}", x: 13mm, y: 33mm, width: 20mm, height: 3.6mm, size: 7.5pt, color: "{{ gold }}"}
