# Large words and little else, for party and quiz games. A card with no text shows its name large.
# The values that start with "auto." are listed in the manual's page on layouts.
defaults: {min_size: 6pt, color: "{{ auto.on_color }}"}
values:
  edge: {auto.small: 4mm, else: 6mm}
  wide: "100% - 2 * {{ edge }}"
  heading: {auto.rules or auto.corner: 8mm, else: 0mm}
  foot: {auto.footer and auto.stats: 9mm, auto.footer or auto.stats: 7mm, else: 5mm}
  # What is left for the words and the picture, which lies beside them on a landscape or square card.
  room: "100% - 2 * {{ edge }} - {{ heading }} - {{ foot }}"
  beside: {not art or auto.portrait: 0mm, auto.rules: 32%, else: 48%}
  # Long words, and those beside a picture, are smaller and keep their own emphasis.
  quiet: {auto.length > 200 or art and auto.length > 90: yes}
  below: {not art or not auto.portrait: 0mm, not auto.rules: 55%, auto.length > 260: 16%, auto.length > 140 or auto.small: 26%, else: 36%}
boxes:
  - {name: ground, fill: "{{ auto.color }}"}
  - name: picture
    image: "{{ art }}"
    x: {not auto.portrait: "100% - {{ edge }} - {{ beside }} + 3mm", else: "{{ edge }}"}
    y: {not auto.portrait: "{{ edge }} + {{ heading }}", else: "100% - {{ edge }} - {{ foot }} - {{ below }} + 1mm"}
    width: {not auto.portrait: "{{ beside }} - 3mm", else: "{{ wide }}"}
    height: {not auto.portrait: "{{ room }}", else: "{{ below }} - 2mm"}
    radius: 1.5mm
  - name: heading
    when: auto.rules
    text: "{{ name }}"
    x: "{{ edge }}"
    y: "{{ edge }}"
    width: {auto.corner: "{{ wide }} - 7mm", else: "{{ wide }}"}
    height: 6.5mm
    size: {auto.small: 7pt, else: 8.5pt}
    bold: "{{ quiet }}"
    line_height: 1.05
  - name: corner
    text: "{{ auto.corner }}"
    x: "100% - {{ edge }} - 7mm"
    y: "{{ edge }}"
    width: 7mm
    height: 5mm
    size: 11pt
    line_height: 0.9
    bold: true
    align: right
  - name: words
    text: "{{ auto.rules or name }}"
    x: "{{ edge }}"
    y: "{{ edge }} + {{ heading }}"
    width: "{{ wide }} - {{ beside }}"
    height: "{{ room }} - {{ below }}"
    size: {quiet: 6.2%, auto.length > 90: 8%, auto.length > 60: 9%, else: 10.5%}
    line_height: 1.15
    bold: {quiet: false, else: true}
  - name: foot
    text: "{{ auto.stats }}\n**{{ auto.type or deck.name }}**\n{{ auto.footer }}"
    x: "{{ edge }}"
    y: "100% - {{ edge }} - {{ foot }}"
    width: "{{ wide }}"
    height: "{{ foot }}"
    size: 6.5pt
    min_size: 5pt
    line_height: 1.1
    valign: bottom
