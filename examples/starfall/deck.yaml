name: Starfall
card_size: standard
types: [ship, station, tactic]
fields: {faction: text, cost: int, power: int, hull: int}
cards: [cards.csv]
art: art/{name}.svg
icons: icons
numbered: true

values:
  bright: {faction: {Solar: "#ffa63d", Frost: "#5fd4f5", Void: "#cf8cff"}}
  deep: {faction: {Solar: "#7a1f1a", Frost: "#0f3c6b", Void: "#3b1670"}}

layout: front
layouts:
  front:
    defaults: {color: white, valign: middle}
    boxes:
      - {name: frame, fill: "{{ bright }} to {{ deep }}"}
      - {name: panel, fill: "#0c0e1c", x: 2.5mm, y: 2.5mm, width: 58mm, height: 83mm, radius: 2.5mm}
      - {image: "{{ art }}", x: 3.3mm, y: 3.3mm, width: 56.4mm, height: 48mm, radius: 1.8mm}
      - {name: shade, fill: black 70% to transparent, x: 3.3mm, y: 3.3mm, width: 56.4mm, height: 13mm, radius: 1.8mm}
      - {text: "{{ name | upper }}", x: 5.5mm, y: 4.5mm, width: 52mm, height: 6.5mm, size: 12pt, bold: true, letter_spacing: 0.8pt}

      - {name: cost, icon: "{{ faction }}", repeat: "{{ cost }}", x: 5.3mm, y: 12mm, width: 5mm, height: 34mm}

      - {name: ribbon, fill: "{{ deep }}", border: "0.7pt {{ bright }}", x: 8mm, y: 48.5mm, width: 47mm, height: 5.5mm, radius: 3mm}
      - {text: "{{ faction | upper }} {{ type | upper }}", x: 10mm, y: 48.5mm, width: 43mm, height: 5.5mm, size: 7pt, bold: true, letter_spacing: 1.5pt, align: center}
      - name: rules
        text: |
          {{ text }}

          *{{ flavor }}*
        x: 6mm
        y: 55.5mm
        width: 51mm
        height: 20mm
        size: 8.5pt
        align: center

      - {text: "{power}{{ power }}", x: 4.5mm, y: 76.5mm, width: 13mm, height: 7mm, size: 13pt, bold: true, align: center, color: "#0c0e1c", fill: "{{ bright }}", radius: 1.5mm}
      - {text: "{hull}{{ hull }}", x: 45.5mm, y: 76.5mm, width: 13mm, height: 7mm, size: 13pt, bold: true, align: center, border: "1pt {{ bright }}", radius: 1.5mm}
      - {icon: star, when: copies = 1, x: 30mm, y: 77mm, width: 3mm, height: 3mm, color: "{{ bright }}"}
      - {text: "{{ number }}", x: 22mm, y: 80.5mm, width: 19mm, height: 3mm, size: 6pt, align: center, color: "#9aa0bd"}

  reverse:
    boxes:
      - {fill: "#241a52 to #070812"}
      - {shape: circle, border: "0.5pt #5a54a0", x: 4.5mm, y: 17mm, width: 54mm, height: 54mm}
      - {shape: circle, border: "1.5pt #8f88e0", x: 7mm, y: 19.5mm, width: 49mm, height: 49mm}
      - {text: STARFALL, x: 9mm, y: 35mm, width: 45mm, height: 10mm, size: 20pt, bold: true, letter_spacing: 2pt, align: center, valign: middle, color: white}
      - {text: "{solar} {frost} {void}", x: 9mm, y: 46mm, width: 45mm, height: 9mm, size: 17pt, align: center}
back: reverse
