defaults: {color: "{{ ink }}", valign: middle, size: 9.5pt}
boxes:
  - {name: tab, fill: "{{ bright }}", width: 19mm}
  - {icon: "{{ topic }}", shape: circle, fill: white, padding: 2.2mm, x: 4mm, y: 5mm, width: 12mm, height: 12mm}
  - {text: "{{ topic | upper }}", rotate: -90, x: 5mm, y: 19mm, width: 10mm, height: 39mm, size: 17pt, bold: true, letter_spacing: 1.5pt}
  - {icon: star, repeat: "{{ stars }}", x: 24mm, y: 5mm, width: 20mm, height: 3.6mm}
  - {text: "No. {{ name }}", x: 64mm, y: 5mm, width: 20mm, height: 3.6mm, size: 7.5pt, align: right}
  - {text: "{{ question }}", x: 24mm, y: 10.5mm, width: 60mm, height: 21mm, font: title, size: 16pt, line_height: 1.05}

  - {fill: "{{ pale }}", x: 24mm, y: 34mm, width: 60mm, height: 7mm, radius: 3.5mm}
  - {fill: "{{ pale }}", x: 24mm, y: 42.5mm, width: 60mm, height: 7mm, radius: 3.5mm}
  - {fill: "{{ pale }}", x: 24mm, y: 51mm, width: 60mm, height: 7mm, radius: 3.5mm}
  - {text: A, shape: circle, fill: "{{ bright }}", x: 24mm, y: 34mm, width: 7mm, height: 7mm, bold: true, align: center}
  - {text: B, shape: circle, fill: "{{ bright }}", x: 24mm, y: 42.5mm, width: 7mm, height: 7mm, bold: true, align: center}
  - {text: C, shape: circle, fill: "{{ bright }}", x: 24mm, y: 51mm, width: 7mm, height: 7mm, bold: true, align: center}
  - {text: "{{ a }}", x: 33.5mm, y: 34mm, width: 48mm, height: 7mm}
  - {text: "{{ b }}", x: 33.5mm, y: 42.5mm, width: 48mm, height: 7mm}
  - {text: "{{ c }}", x: 33.5mm, y: 51mm, width: 48mm, height: 7mm}
