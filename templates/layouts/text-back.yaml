# A back that is words, such as an answer or a deck's name. They are {{ auto.back }}.
boxes:
  - {name: ground, fill: "{{ auto.dark }}"}
  - name: words
    text: "{{ auto.back }}"
    x: 13%
    y: 15%
    width: 74%
    height: 70%
    size: {auto.small: 16%, else: 11%}
    min_size: {auto.small: 4pt, else: 6pt}
    line_height: 1.15
    bold: true
    align: center
    valign: middle
    color: "{{ auto.on_dark }}"
