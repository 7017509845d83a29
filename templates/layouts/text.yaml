# Large words and little else, for party and quiz games. A card with no text shows its name large.
# The values that start with "auto." are listed in the manual's page on layouts.
defaults: {min_size: 6pt}
values:
  edge: {auto.small: 4mm, else: 6mm}
  heading: {auto.rules: 7mm, else: 0mm}
  foot: {auto.footer or auto.stats: 9mm, else: 5mm}
  wide: "100% - {{ edge }} - {{ edge }}"
boxes:
  - {name: ground, shape: rectangle, fill: "{{ auto.color }}"}
  - name: picture
    image: "{{ art }}"
    x: 100% - {{ edge }} - 14mm
    y: 100% - {{ edge }} - 14mm
    width: 14mm
    height: 14mm
    fit: fit
  - name: heading
    when: auto.rules
    text: "{{ name }}"
    x: "{{ edge }}"
    y: "{{ edge }}"
    width: {auto.corner: "{{ wide }} - 7mm", else: "{{ wide }}"}
    height: 6mm
    size: {auto.small: 7pt, else: 8.5pt}
    line_height: 1.05
    color: "{{ auto.on_color }}"
  - name: corner
    text: "{{ auto.corner }}"
    x: 100% - {{ edge }} - 7mm
    y: {auto.rules: "{{ edge }}", art: "100% - {{ edge }} - 20mm", else: "100% - {{ edge }} - {{ foot }} - 5mm"}
    width: 7mm
    height: 5mm
    size: 11pt
    bold: true
    align: right
    color: "{{ auto.on_color }}"
  - name: words
    text: "{{ auto.rules or name }}"
    x: "{{ edge }}"
    y: "{{ edge }} + {{ heading }}"
    width: "{{ wide }}"
    height:
      art: "100% - {{ edge }} - {{ edge }} - {{ heading }} - 15mm"
      else: "100% - {{ edge }} - {{ edge }} - {{ heading }} - {{ foot }}"
    size: {auto.length > 200: 6.5%, else: 9%}
    line_height: 1.15
    bold: true
    color: "{{ auto.on_color }}"
  - name: foot
    text: "{{ auto.stats }}\n**{{ auto.type or deck.name }}**\n{{ auto.footer }}"
    x: "{{ edge }}"
    y: "100% - {{ edge }} - {{ foot }}"
    width: {art: "{{ wide }} - 15mm", else: "{{ wide }}"}
    height: "{{ foot }}"
    size: 6.5pt
    min_size: 5pt
    line_height: 1.1
    valign: bottom
    color: "{{ auto.on_color }}"
