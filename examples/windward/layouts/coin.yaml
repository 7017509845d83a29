boxes:
  - {name: metal, fill: {value: {1: "#d98e5f", 5: "#cfd6dc", 10: "{{ gold }}"}}}
  - {name: rim, shape: circle, border: "0.8pt {{ navy }}", x: 2mm, y: 2mm, width: 16mm, height: 16mm}
  - {text: "{{ value }}", x: 4mm, y: 4mm, width: 12mm, height: 9mm, font: title, size: 22pt, line_height: 1, align: center, valign: middle, color: "{{ navy }}"}
  - {icon: anchor, x: 8.3mm, y: 13mm, width: 3.4mm, height: 3.4mm, color: "{{ navy }}"}
