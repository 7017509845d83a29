# A clear card that shows all that any card holds, at any size. Boxes are drawn in order, from the top left.
# The values that start with "auto." are listed in the manual's page on layouts.
defaults: {min_size: 6pt}
values:
  edge: 3.5mm
  head: {auto.small: 9.5mm, else: 11.5mm}
  corner: {auto.small: 6mm, else: 8mm}
  type: {auto.type: 4.5mm, else: 1mm}
  footer: {auto.footer: 4.5mm, else: 0mm}
  stats: {auto.stats and auto.small: 7mm, auto.stats: 6mm, else: 0mm}
  # The picture lies beside the words on a landscape card, and otherwise above them, where it gives way to a long text.
  beside: {art and auto.landscape and auto.rules: 38%, else: 0mm}
  above:
    not art or auto.landscape and auto.rules: 0mm
    not auto.rules: "100% - {{ head }} - {{ type }} - {{ stats }} - {{ footer }} - {{ edge }}"
    auto.length > 330 or auto.small and auto.length > 130: 18%
    auto.length > 190 or auto.small: 30%
    else: 42%
  left: "{{ edge }} + {{ beside }}"
  wide: "100% - {{ edge }} - {{ edge }} - {{ beside }}"
boxes:
  - {name: band, shape: rectangle, fill: "{{ auto.color }}", height: "{{ head }}"}
  - name: rule
    when: auto.stats
    shape: rectangle
    fill: "{{ auto.accent }}"
    x: "{{ left }}"
    y: "100% - {{ edge }} - {{ footer }} - {{ stats }}"
    width: "{{ wide }}"
    height: 0.4pt
  - name: picture
    image: "{{ art }}"
    y: "{{ head }}"
    width: {auto.landscape and auto.rules: "{{ beside }}", else: 100%}
    height: {auto.landscape and auto.rules: "100% - {{ head }}", else: "{{ above }}"}
  - name: name
    text: "{{ name }}"
    x: "{{ edge }}"
    y: 3.2mm
    width: {auto.corner: "100% - {{ edge }} - {{ edge }} - {{ corner }}", else: "100% - {{ edge }} - {{ edge }}"}
    height: "{{ head }} - 4.2mm"
    size: {auto.small: 9pt, else: 11.5pt}
    line_height: 1
    bold: true
    valign: middle
    color: "{{ auto.on_color }}"
  - name: corner
    text: "{{ auto.corner }}"
    x: "100% - {{ edge }} - {{ corner }}"
    y: 3.2mm
    width: "{{ corner }}"
    height: "{{ head }} - 4.2mm"
    size: {auto.small: 11pt, else: 14pt}
    line_height: 1
    bold: true
    align: right
    valign: middle
    color: "{{ auto.on_color }}"
  - name: type
    text: "{{ auto.type }}"
    x: "{{ left }}"
    y: "{{ head }} + {{ above }} + 1.5mm"
    width: "{{ wide }}"
    height: 3.2mm
    size: {auto.small: 6.5pt, else: 7pt}
    bold: true
    color: "{{ auto.accent }}"
  - name: rules
    text: "{{ auto.rules }}"
    x: "{{ left }}"
    y: "{{ head }} + {{ above }} + {{ type }} + 1.5mm"
    width: "{{ wide }}"
    height: "100% - {{ head }} - {{ above }} - {{ type }} - {{ stats }} - {{ footer }} - {{ edge }} - 2mm"
    size: {auto.small: 7.5pt, not art and auto.length < 200: 10pt, else: 8.5pt}
  - name: stats
    text: "{{ auto.stats }}"
    x: "{{ left }}"
    y: "100% - {{ edge }} - {{ footer }} - {{ stats }} + 0.5mm"
    width: "{{ wide }}"
    height: "{{ stats }} - 0.5mm"
    size: {auto.small: 7pt, else: 8.5pt}
    line_height: 1.1
    bold: true
    align: center
    valign: middle
  - name: footer
    text: "{{ auto.footer }}"
    x: "{{ left }}"
    y: "100% - {{ edge }} - {{ footer }}"
    width: "{{ wide }}"
    height: "{{ footer }}"
    size: 6pt
    line_height: 1.05
    valign: bottom
    color: "#555555"
