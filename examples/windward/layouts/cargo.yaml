defaults: {color: "{{ navy }}", align: center, valign: middle}
boxes:
  - {name: paper, fill: "{{ paper }}"}
  - {name: frame, border: "1.2pt {{ red }}", x: 3.2mm, y: 3.2mm, width: 100% - 6.4mm, height: 100% - 6.4mm}
  - {text: "{{ name | upper }}", x: 5mm, y: 5.5mm, width: 100% - 10mm, height: 7mm, font: title, size: 14pt, letter_spacing: 2pt}
  - {shape: circle, fill: "#f0d9a6", x: 7mm, y: 13.5mm, width: 30mm, height: 30mm}
  - {image: "{{ art }}", fit: fit, x: 9mm, y: 15.5mm, width: 26mm, height: 26mm}
  - {icon: coin, repeat: "{{ value }}", x: 5.5mm, y: 46mm, width: 100% - 11mm, height: 5mm, align: center}
  - {text: "{{ text }}", x: 5mm, y: 53mm, width: 100% - 10mm, height: 8mm, size: 8.5pt, italic: true}
