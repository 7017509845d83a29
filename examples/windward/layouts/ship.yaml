defaults: {color: "{{ navy }}", align: center, valign: middle}
boxes:
  - {name: paper, fill: "{{ paper }}"}
  - {image: "{{ art }}", x: 5.5mm, y: 5.5mm, width: 100% - 11mm, height: 72mm, border: "0.6pt {{ navy }}"}
  - {name: frame, border: "1.6pt {{ navy }}", x: 4mm, y: 4mm, width: 100% - 8mm, height: 100% - 8mm}
  - {text: "{{ price }}", shape: circle, fill: "{{ gold }}", border: "1pt {{ navy }}", x: 7.5mm, y: 7.5mm, width: 11mm, height: 11mm, font: title, size: 18pt}
  - {text: "{{ name | upper }}", fill: "{{ red }}", border: "1pt {{ navy }}", color: "{{ paper }}", x: 12mm, y: 73mm, width: 100% - 24mm, height: 10mm, font: title, size: 17pt, letter_spacing: 2.5pt}
  - {text: SPEED, x: 10mm, y: 86.5mm, width: 14mm, height: 5mm, font: title, size: 9pt, letter_spacing: 1pt, align: left}
  - {icon: wind, repeat: "{{ speed }}", x: 24mm, y: 86.5mm, width: 37mm, height: 5mm, gap: 1.2mm}
  - {text: HOLD, x: 10mm, y: 93.5mm, width: 14mm, height: 5mm, font: title, size: 9pt, letter_spacing: 1pt, align: left}
  - {icon: crate, repeat: "{{ hold }}", x: 24mm, y: 93.5mm, width: 37mm, height: 5mm, gap: 1.2mm, color: "{{ red }}"}
  - {shape: line, x: 10mm, y: 101mm, width: 100% - 20mm, color: "{{ navy }}"}
  - {text: "{{ text }}", x: 9mm, y: 102mm, width: 100% - 18mm, height: 13mm, size: 9.5pt, italic: true}
