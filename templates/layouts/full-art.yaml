# A finished picture, with nothing added. It may have the card's shape, or include 1/8 in of bleed.
# To print something over it, add a box, such as:
#   - {text: "{{ name }}", x: 4mm, y: 4mm, width: 100% - 8mm, height: 8mm, size: 14pt, color: white, outline: 1pt black}
boxes:
  - {name: picture, image: "{{ art }}"}
  # So that a card which has no picture yet is not blank.
  - name: stand-in
    when: not art
    text: "**{{ name }}**\n\n{{ auto.rules }}"
    x: 10%
    y: 10%
    width: 80%
    height: 80%
    size: 6%
    min_size: 6pt
    align: center
    valign: middle
