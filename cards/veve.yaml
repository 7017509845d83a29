# The 21 Veve, three for each of seven Vodun. Both bundled decks take theirs from this file.
#
# The names, Health, Attack and two abilities of 19 of them are as PRL Serials published them.
# The two marked "sample: true" complete the series, and are sample content made for cardforge.
cards:
  - name: Sakpata Veve 1
    type: veve
    vodun: Sakpata
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
    sample: true
  - name: Sakpata Veve 2
    type: veve
    vodun: Sakpata
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Sakpata Veve 3
    type: veve
    vodun: Sakpata
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.

  - name: Agbe Veve 1
    type: veve
    vodun: Agbe
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
    sample: true
  - name: Agbe Veve 2
    type: veve
    vodun: Agbe
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Agbe Veve 3
    type: veve
    vodun: Agbe
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.

  - name: Jo Veve 1
    type: veve
    vodun: Jo
    octagram: 3
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Jo Veve 2
    type: veve
    vodun: Jo
    octagram: 3
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Jo Veve 3
    type: veve
    vodun: Jo
    octagram: 3
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.

  - name: Age Veve 1
    type: veve
    vodun: Agê
    octagram: 4
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Age Veve 2
    type: veve
    vodun: Agê
    octagram: 4
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Age Veve 3
    type: veve
    vodun: Agê
    octagram: 4
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.

  - name: Gu Veve 1
    type: veve
    vodun: Gu
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Gu Veve 2
    type: veve
    vodun: Gu
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Gu Veve 3
    type: veve
    vodun: Gu
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.

  - name: Legba Veve 1
    type: veve
    vodun: Legba
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Legba Veve 2
    type: veve
    vodun: Legba
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Legba Veve 3
    type: veve
    vodun: Legba
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.

  - name: Xevioso Veve 1
    type: veve
    vodun: Xevioso
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Xevioso Veve 2
    type: veve
    vodun: Xevioso
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
  - name: Xevioso Veve 3
    type: veve
    vodun: Xevioso
    health: 1D10
    attack: None
    abilities:
      - When EX (exhausted), this Veve cannot block attacks.
      - This Veve is EX until the owner’s next turn.
