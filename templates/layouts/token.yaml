# For pieces that are round, hexagonal or under an inch: the picture if there is one, and otherwise the words.
# The values that start with "auto." are listed in the manual's page on layouts.
defaults: {min_size: 4pt, align: center, valign: middle, line_height: 1, bold: true, color: "{{ auto.on_color }}"}
boxes:
  - {name: ground, fill: "{{ auto.color }}"}
  - {name: picture, image: "{{ art }}"}
  - name: number
    when: not art
    text: "{{ auto.corner }}"
    x: 22%
    y: 16%
    width: 56%
    height: 42%
    size: 40%
  - name: words
    when: not art
    text: "{{ name }}"
    x: 15%
    y: {auto.corner: 57%, else: 24%}
    width: 70%
    height: {auto.corner: 22%, else: 52%}
    size: {auto.corner: 14%, else: 22%}
