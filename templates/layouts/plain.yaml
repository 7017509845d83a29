# A clear card that shows all that any card holds, at any size. Boxes are drawn in order, from the top left.
# The values that start with "auto." are listed in the manual's page on layouts.
defaults: {min_size: 6pt}
values:
  edge: {auto.small: 3.5mm, else: 4.5mm}
  # The heights of the two bands, and of what the lower one holds.
  head: {not auto.small: 12mm, auto.landscape: 8.5mm, else: 10mm}
  stats: {auto.stats and auto.small: 5.5mm, auto.stats: 6mm, else: 0mm}
  footer: {not auto.footer: 0mm, auto.small and auto.landscape: 3mm, else: 4.5mm}
  foot: "{{ stats }} + {{ footer }} + 3.3mm"
  # A landscape or square card has its picture beside the words, and any other above. It gives way to a long text.
  sideways: {art and not auto.portrait and auto.rules: yes}
  type_line: {auto.type: 5.5mm, else: 1.5mm}
  beside: {not sideways: 0mm, auto.length > 330 or auto.small and auto.length > 130: 18%, else: 36%}
  above:
    not art or sideways: 0mm
    not auto.rules: "100% - {{ head }} - {{ type_line }} - 1mm - {{ foot }}"
    auto.length > 330 or auto.small and auto.length > 130: 18%
    auto.length > 190 or auto.small: 30%
    else: 42%
  left: "{{ edge }} + {{ beside }}"
  wide: "100% - 2 * {{ edge }} - {{ beside }}"
  brief: {not art and auto.length < 200: yes}
  # A card with nothing else to show has its name large, in place of the rules.
  bare: {not art and not auto.rules: yes}
boxes:
  - {name: top band, fill: "{{ auto.color }}", height: "{{ head }}"}
  - {name: foot band, fill: "{{ auto.color }}", y: "100% - {{ foot }}"}
  - name: picture
    image: "{{ art }}"
    y: "{{ head }}"
    width: {sideways: "{{ beside }}", else: 100%}
    height: {sideways: "100% - {{ head }} - {{ foot }}", else: "{{ above }}"}
  - name: name
    text: {bare: "{{ deck.name }}", else: "{{ name }}"}
    x: "{{ edge }}"
    y: 3.2mm
    width: {auto.corner: "100% - 2 * {{ edge }} - 7mm", else: "100% - 2 * {{ edge }}"}
    height: "{{ head }} - 4.4mm"
    font: title
    size: {auto.small: 10pt, else: 13pt}
    line_height: 0.95
    valign: middle
    color: "{{ auto.on_color }}"
  - name: corner
    text: "{{ auto.corner }}"
    x: "100% - {{ edge }} - 7mm"
    y: 3.2mm
    width: 7mm
    height: "{{ head }} - 4.4mm"
    font: title
    size: {auto.small: 13pt, else: 17pt}
    line_height: 0.95
    align: right
    valign: middle
    color: "{{ auto.on_color }}"
  - name: type
    text: "{{ auto.type }}"
    x: "{{ left }}"
    y: "{{ head }} + {{ above }} + 1.2mm"
    width: "{{ wide }}"
    height: 4.3mm
    font: title
    size: {auto.small: 7.5pt, else: 8.5pt}
    line_height: 0.95
    valign: middle
    color: "{{ auto.accent }}"
  - name: rules
    text: {bare: "{{ name }}", else: "{{ auto.rules }}"}
    x: "{{ left }}"
    y: "{{ head }} + {{ above }} + {{ type_line }} + 0.5mm"
    width: "{{ wide }}"
    height: "100% - {{ head }} - {{ above }} - {{ type_line }} - {{ foot }} - 1.5mm"
    font: {bare: title}
    size: {bare: 11%, brief and auto.small: 8.5pt, auto.small: 7.5pt, brief: 6.2%, not art: 5.3%, else: 4.8%}
    color: {bare: "{{ auto.accent }}"}
    align: {brief: center}
    valign: {not art: middle}
  - name: stats
    text: "{{ auto.stats }}"
    x: "{{ edge }}"
    y: "100% - {{ foot }} + 0.8mm"
    width: "100% - 2 * {{ edge }}"
    height: "{{ stats }} - 0.8mm"
    font: title
    size: {auto.small: 8pt, else: 10pt}
    line_height: 1
    align: center
    valign: middle
    color: "{{ auto.on_color }}"
  - name: footer
    text: "{{ auto.footer }}"
    x: "{{ edge }}"
    y: "100% - {{ footer }} - 3.3mm"
    width: "100% - 2 * {{ edge }}"
    height: "{{ footer }}"
    size: 6pt
    line_height: 1.05
    align: center
    valign: middle
    color: "{{ auto.on_color }}"
