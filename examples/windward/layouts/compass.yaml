# The back of both decks, so its places are percentages.
boxes:
  - {name: ground, fill: {type: {ship: "{{ navy }}", else: "{{ red }}"}}}
  - {name: frame, border: "1pt {{ gold }}", x: 4mm, y: 4mm, width: 100% - 8mm, height: 100% - 8mm}
  - {icon: compass, color: "{{ paper }}", x: 16%, y: 25%, width: 68%, height: 50%}
  - {text: "{{ deck.name | upper }}", x: 12%, y: 12%, width: 76%, height: 10%, font: title, size: 10%, letter_spacing: 1%, align: center, valign: middle, color: "{{ gold }}"}
  - {text: "{{ deck.name | upper }}", x: 12%, y: 78%, width: 76%, height: 10%, font: title, size: 10%, letter_spacing: 1%, align: center, valign: middle, color: "{{ gold }}", rotate: 180}
