defaults: {color: "{{ ink }}", align: center, valign: middle}
boxes:
  - {name: ground, fill: "{{ bright }}"}
  - {icon: "{{ topic }}", color: white, opacity: 30%, rotate: 15, x: 50mm, y: 20mm, width: 50mm, height: 50mm, bleed: true}
  - {text: "{{ answer }}", shape: circle, fill: "{{ ink }}", color: white, x: 50% - 6mm, y: 7mm, width: 12mm, height: 12mm, size: 18pt, bold: true}
  - name: right answer
    text: {answer: {A: "{{ a }}", B: "{{ b }}", C: "{{ c }}"}}
    x: 6mm
    y: 21mm
    width: 100% - 12mm
    height: 14mm
    font: title
    size: 28pt
  - {text: "{{ fact }}", fill: white, radius: 3mm, padding: 2.5mm, x: 10mm, y: 39mm, width: 100% - 20mm, height: 17mm, size: 9.5pt}
