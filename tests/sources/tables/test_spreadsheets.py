import json
import zipfile
from datetime import date

import openpyxl
import pytest

from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck

BIRDS = [("Wren", 2), ("Owl", 3)]
ROWS = [["Name", "Copies"], ["Wren", 2], ["Owl", 3.0]]
WORKBOOKS = pytest.mark.parametrize("name", ["c.xlsx", "c.ods"])


def read(path, **options):
    return read_deck(path, ReadOptions(**options))


def counts(deck):
    return [(card.name, card.copies) for card in deck.cards]


def said(deck, *severities):
    return [
        (f.code, f.line) for f in deck.source.findings if f.severity in (severities or ("error", "warning"))
    ]


def rewrite(path, member, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in members[member]
    members[member] = members[member].replace(old.encode(), new.encode())
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@pytest.mark.parametrize(
    "text",
    [
        "name|copies\nWren|2\nOwl|3",
        "name\tcopies\rWren\t2\rOwl\t3\r",
        "sep=;\r\nname;copies\r\nWren;2,0\r\nOwl;3\r\n\x1a",
        'name, copies\n"Wren", "2"\n Owl , 3x\n',
        "name,copies\nWren,2E+00\nOwl,３\n",
        "Birds of all kinds\n\n,Card Name,QTY.\n,Wren,2\n,Owl,3\n",
        "name,copies" + "," * 1000 + "\nWren,2" + "," * 1000 + "\nOwl,3\n",
        "\n" * 1000 + "name,copies\nWren,2\n" + ",\n" * 1000 + "Owl,3\n" + "\n" * 1000,
        "Nom;Quantité\nWren;2\nOwl;3\n",
        "Nom;Nombre\nWren;2\nOwl;3\n",
        "Nombre,Cantidad\nWren,2\nOwl,3\n",
        "Kartenname;Anzahl\nWren;2\nOwl;3\n",
        "名称,数量\nWren,2\nOwl,3\n",
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_ordinary_savings_are_read_without_complaint(save, text):
    deck = read(save("c.csv", text.encode()))
    assert (counts(deck), said(deck), deck.fields) == (BIRDS, [], {})


@pytest.mark.parametrize(
    "row", ["name,copies", ",check the balance", "// birds of prey,", "-----,", "```", "# night,"]
)
def test_a_row_that_is_no_card_is_skipped_with_a_warning(save, row):
    deck = read(save("c.csv", f"name,copies\nWren,2\n{row}\nOwl,3\n"))
    assert (counts(deck), said(deck)) == (BIRDS, [("row-skipped", 3)])


@pytest.mark.parametrize("row", ["Total,5", "TOTAL:,7", "Summe,5"])
def test_a_total_is_not_a_card(save, row):
    deck = read(save("c.csv", f"name,copies\nWren,2\nOwl,3\n{row}\n"))
    assert (counts(deck), said(deck)) == (BIRDS, [("row-skipped", 4)])


def test_a_card_may_be_named_sum(save):
    assert counts(read(save("c.csv", "name,copies\nWren,2\nOwl,3\nSum,4\n"))) == [*BIRDS, ("Sum", 4)]


def test_name_wins_over_title(save):
    [card] = read(save("c.csv", "Title,Name\nThe Small,Wren\n")).cards
    assert (card.name, card.fields) == ("Wren", {"title": "The Small"})


def test_no_header_at_all(save, refusal):
    file = save("c.csv", "2,Wren\n3,Owl\n")
    assert "--no-header" in refusal(file).help
    assert [card.fields for card in read(file, header=False).cards] == [{"column_1": 2}, {"column_1": 3}]
    assert counts(read(file, header=False, columns={"name": "2", "copies": "1"})) == BIRDS


def test_a_card_is_not_taken_for_the_header(save, refusal):
    file = save("c.csv", "Mes oiseaux\nOiseau,Nb,Genre\nWren,2,Title\nOwl,3,Effect\n")
    for name in ("1", "Oiseau"):
        assert counts(read(file, columns={"name": name, "copies": "2"})) == BIRDS
    assert refusal(save("c.csv", "Wren,2\nTitle,3\nOwl,1\n")).code == "no-name-column"


def test_rows_that_a_stray_quote_takes_in_are_pointed_out(save):
    swallowed = read(save("c.csv", 'name,copies,text\nWren,1,"Sings\nOwl,2,Hoots\nRook,3,Flies 6"\n'))
    prose = read(save("c.csv", 'name,copies,text\nWren,1,"Sings.\nThen draw, discard, and pass."\n'))
    assert (said(swallowed), said(prose)) == ([("stray-quote", 2)], [])


def test_a_failed_formula_saved_as_text_is_pointed_out(save):
    assert said(read(save("c.csv", "name,text\nWren,#REF!\n"))) == [("cell-error", 2)]


def test_no_quantity_column_gives_one_of_each_and_says_so(save):
    deck = read(save("c.csv", "name\nWren\nOwl\n"))
    assert (deck.size, said(deck, "note")) == (2, [("blank-count", 1)])


@pytest.mark.parametrize(
    ("encoding", "name", "text"),
    [
        ("cp850", "Héron cendré", "Il pêche à l'aube, près de la rivière gelée."),
        ("cp850", "Größe Eule", "Würfle zweimal für jede Karte, die du ziehst."),
        ("cp1252", "Niño", "Él corre — rápido"),
        ("mac-roman", "Héron cendré", "Il pêche à l'aube, près de la rivière gelée."),
        ("big5hkscs", "青龍", "抽兩張牌，然後棄一張牌。這張牌不能被攻擊。"),
        ("gb18030", "青龙", "抽两张牌，然后弃一张牌。这张牌不能被攻击。"),
    ],
)
def test_a_guessed_encoding_is_named(save, encoding, name, text):
    deck = read(save("c.csv", f"name;copies;text\n{name};1;{text}\n".encode(encoding)))
    assert (deck.cards[0].name, deck.cards[0].text) == (name, text)
    assert encoding in deck.source.findings[0].message


def test_an_encoding_can_be_given(save, refusal):
    file = save("c.csv", "name,copies\nΩμέγα,1\n".encode("cp737"))
    assert read(file, encoding="cp737").cards[0].name == "Ωμέγα"
    assert (refusal(file, encoding="utf-8").line, refusal(file, encoding="latin-99").code) == (
        2,
        "bad-option",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_chinese_text(save, encoding):
    deck = read(save("c.csv", "name,copies,text\n青龙,2,抽两张牌，然后弃一张。\n".encode(encoding)))
    assert (deck.cards[0].name, deck.cards[0].text, deck.source.findings) == (
        "青龙",
        "抽两张牌，然后弃一张。",
        (),
    )


@pytest.mark.parametrize("written", ["EXEMPLAR", "exemplar.", "ｅｘｅｍｐｌａｒ"])
def test_spellings_of_a_type(save, written):
    assert read(save("c.csv", f"name,type\nWren,{written}\n")).cards[0].type == "exemplar"


def test_a_slip_in_a_type_or_a_header_is_pointed_out(save):
    deck = read(save("c.csv", "name,type,copeis\nWren,exemplar,2\nOwl,exmplar,3\n"))
    assert said(deck) == [("unknown-column", 2), ("unknown-type", 3)]


def test_fields_are_inferred_without_changing_how_they_print(save):
    deck = read(
        save("c.csv", "name,cost,code,rate,attack,rare\nWren,2.0,007,1.5,lots,TRUE\nOwl,3,1.10,2,2,false\n")
    )
    assert deck.cards[0].fields == {"cost": 2, "code": "007", "rate": 1.5, "attack": "lots", "rare": True}
    assert ("fields-inferred", None) in said(deck, "note")


def test_each_line_of_a_cell_is_an_ability(save):
    assert read(save("c.csv", 'name,abilities\nWren,"One.\n\nTwo."\n')).cards[0].abilities == ("One.", "Two.")


def test_quotes_inside_a_cell_are_kept(save):
    deck = read(save("c.csv", 'name,text\nWren,"Run" she said\nOwl,A 6" wing\n'))
    assert [card.text for card in deck.cards] == ['"Run" she said', 'A 6" wing']


def test_an_unclosed_quote_does_not_swallow_rows(save, refusal):
    finding = refusal(save("c.csv", 'name,text\nWren,"Sings\nOwl,Hoots\nRook,Caws\n'))
    assert (finding.code, finding.line) == ("malformed-file", 2)


def test_a_row_with_a_stray_separator_is_an_error(save):
    assert said(read(save("c.csv", "name,text\nWren,Small, loud\n"))) == [("ragged-row", 2)]


def test_thousands_are_not_taken_for_decimals(save):
    assert said(read(save("c.csv", "name;copies\nWren;1.000\n"))) == [("bad-value", 2)]


def test_json_with_nulls(save):
    cards = [{"Name": "Wren", "qty": 2, "text": None}, None, {"name": "Owl", "Qty": 3.0}, {"name": None}]
    deck = read(save("c.json", json.dumps(cards, indent=1)))
    assert (counts(deck), said(deck)) == (BIRDS, [("row-skipped", 12)])


def test_malformed_json_gives_its_line(save, refusal):
    assert refusal(save("c.json", '[\n{"name": "Wren"},\n{name: 1}]')).line == 3


@WORKBOOKS
def test_a_workbook_reads_like_a_clean_file(workbook, name):
    deck = read(workbook(name, Cards=[["My birds"], [None], *([None, *row] for row in ROWS)]))
    assert (counts(deck), said(deck)) == (BIRDS, [])


@WORKBOOKS
def test_findings_point_to_the_sheet_and_row(workbook, name):
    [finding] = read(workbook(name, Birds=[*ROWS, ["Rook", "many"]])).source.findings
    assert str(finding.place).endswith(f"{name}[Birds]:4")


@WORKBOOKS
def test_several_sheets(workbook, refusal, name):
    deck = read(workbook(name, Notes=[["Remember the milk"]], Birds=ROWS))
    assert (counts(deck), said(deck, "note")) == (BIRDS, [("sheet-read", None)])
    file = workbook(name, Birds=ROWS, Fish=[["Name"], ["Cod"]])
    assert '--sheet "Birds"' in refusal(file).help
    assert counts(read(file, sheet="fish")) == [("Cod", 1)]
    assert "Fish" in refusal(file, sheet="Fsh").help


@WORKBOOKS
def test_a_formula_with_no_stored_value_is_an_error(workbook, name):
    assert said(read(workbook(name, Cards=[*ROWS, ["Rook", "=1+3"]]))) == [("no-stored-value", 4)]


def test_a_formula_gives_its_stored_value(workbook):
    xlsx, ods = (workbook(name, Cards=[*ROWS, ["Rook", "=1+3"]]) for name in ("c.xlsx", "c.ods"))
    rewrite(xlsx, "xl/worksheets/sheet1.xml", "</f><v></v>", "</f><v>4</v>")
    rewrite(ods, "content.xml", '"of:=1+3"', '"of:=1+3" office:value-type="float" office:value="4"')
    for deck in map(read, (xlsx, ods)):
        assert (counts(deck)[2], said(deck)) == (("Rook", 4), [])


def test_dates_and_errors_in_cells_are_reported(workbook):
    deck = read(workbook("c.xlsx", Cards=[["Name", "Power"], ["Wren", date(2024, 1, 2)], ["Owl", "#REF!"]]))
    assert said(deck) == [("cell-date", 2), ("cell-error", 3)]


def test_merged_cells_and_formatted_blanks(workbook):
    file = workbook("c.xlsx", Cards=[["Name", None, "Kind"], ["Wren", None, "Bird"], ["Owl"]])
    book = openpyxl.load_workbook(file)
    book.active.merge_cells("C2:C3")
    for cell in ("B2", "XFD3", "A900"):
        book.active[cell].number_format = "@"
    book.save(file)
    assert [(card.name, card.kind) for card in read(file).cards] == [("Wren", "Bird"), ("Owl", "Bird")]


def test_a_deck_file_remembers_the_sheet_the_columns_and_what_to_ignore(workbook, save):
    workbook("c.xlsx", Old=ROWS, New=[["Oiseau", "Nb", "Secret", "Cost"], ["Rook", 4, "too strong", 2]])
    include = "{file: c.xlsx, sheet: New, columns: {name: Oiseau, copies: 2}, ignore: [secret]}"
    deck = read(save("deck.yaml", f"name: B\nfields: {{cost: int}}\ncards:\n- {include}\n"))
    assert (counts(deck), deck.cards[0].fields, deck.source.findings) == ([("Rook", 4)], {"cost": 2}, ())


@pytest.mark.parametrize(
    ("value", "pattern", "shown", "expected", "noted"),
    [
        (1 / 3, "0%", "33%", "33%", False),
        (0.125, "0%", "13%", "13%", False),
        (-1 / 3, "0.0%;[Red]-0.0%", "-33,3 %", "-33.3%", False),
        (2 / 3, "0.00", "0.67", "0.67", False),
        (1.5, "0.00", "1,50", "1.50", False),
        (1.5, "0.0#", "1.5", "1.5", False),
        (2, "0.000", "2.000", "2", False),
        (7, "000", "007", "007", False),
        (2.25, "General", "2.25", "2.25", False),
        (15, "#,##0", "15", "15", False),
        (1500, "#,##0", "1,500", "1500", True),
        (1.5, '"$"#,##0.00_);("$"#,##0.00)', "$1.50", "1.50", True),
        (1.5, "0.00\\ [$€-407]", "1,50 €", "1.50", True),
        (5, "0\\%", "5 pc", "5", True),
        (2, "+0;-0", "+2", "2", True),
        (0.5, "# ?/?", "1/2", "0.5", True),
        (2500, "0.0,", "2.5", "2500", True),
    ],
)
def test_a_number_has_the_digits_that_its_cell_shows(workbook, value, pattern, shown, expected, noted):
    rows = [["Name", "Copies", "Text"], ["Wren", 1, value]]
    xlsx, ods = (workbook(name, Cards=rows) for name in ("c.xlsx", "c.ods"))
    book = openpyxl.load_workbook(xlsx)
    book.active["C2"].number_format = pattern
    book.save(xlsx)
    rewrite(ods, "content.xml", f">{value}<", f">{shown}<")
    if "%" in shown:
        rewrite(ods, "content.xml", f'"float" office:value="{value}"', f'"percentage" office:value="{value}"')
    for deck in map(read, (xlsx, ods)):
        assert (deck.cards[0].text, said(deck, "note")) == (expected, [("number-format", 2)] * noted)


def test_hidden_rows_and_columns_are_read_with_a_note(workbook):
    xlsx, ods = (workbook(name, Cards=ROWS) for name in ("c.xlsx", "c.ods"))
    book = openpyxl.load_workbook(xlsx)
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["B"].hidden = True
    book.save(xlsx)
    owl = '><table:table-cell office:value-type="string"><text:p>Owl'
    rewrite(ods, "content.xml", owl, f' table:visibility="filter"{owl}')
    columns = '<table:table-column/><table:table-column table:visibility="collapse"/>'
    rewrite(ods, "content.xml", '"Cards">', f'"Cards">{columns}')
    for deck in map(read, (xlsx, ods)):
        assert (counts(deck), said(deck, "note")) == (BIRDS, [("hidden-cells", 1), ("hidden-cells", 3)])
        assert [f.message.partition(" is")[0] for f in deck.source.findings] == ["Column B", "Row 3"]


@pytest.mark.parametrize("header", ["Number", "Numéro", "Card No."])
def test_a_column_of_card_numbers_is_not_taken_without_a_word(save, header):
    file = save("c.csv", f"Name,{header}\nWren,2\nOwl,3\n")
    [note] = [finding for finding in read(file).source.findings if finding.code == "columns-read"]
    assert f'--column "copies={header}"' in note.help
    deck = read(file, columns={"copies": header})
    assert (counts(deck), deck.source.findings) == (BIRDS, ())


@pytest.mark.parametrize(
    ("types", "slips"),
    [
        ("Ship,Shpi", [(3, "Ship")]),
        ("Shp,Ship,Ship", [(2, "Ship")]),
        ("Event,Evemt,Event,Events", [(3, "Event"), (5, "Event")]),
        ("Sea Beast,Sea-beast,Événement,Evénement", [(3, "Sea Beast"), (5, "Événement")]),
        ("Ship,Ship,Shop,Spell,Shell,Tier 1,Tier 2,Age I,Age II,Level1,Level1,Level2", []),
    ],
)
def test_a_slip_among_a_sheets_own_types_is_pointed_out(save, types, slips):
    rows = "".join(f"Card {index},{name}\n" for index, name in enumerate(types.split(",")))
    findings = read(save("c.csv", f"name,type\n{rows}")).source.findings
    assert [(f.line, f.help.split('"')[1]) for f in findings if f.code == "unknown-type"] == slips


def test_a_type_of_ones_own_that_is_built_in_says_so(save):
    text = "name,copies,type,attack\nBolt,1,Spell,2\nIron,1,Material,3\n"
    _, note, error = read(save("c.csv", text)).source.findings
    assert (note.code, note.line, error.code) == ("built-in-type", 3, "bad-dice")
    assert "built-in type Material" in error.help
    assert said(read(save("c.csv", text.replace("Material", error.help.split('"')[1])))) == []
    assert read(save("c.csv", "name,copies,type\nIron,1,Material\nOak,1,Exemplar\n")).source.findings == ()
    declared = read(save("deck.yaml", "name: W\ntypes: [Material]\ncards: []\n"))
    assert said(declared, "note") == [("built-in-type", 2)]


def test_a_tiny_file_with_a_dos_end_mark_is_still_text(save):
    assert [card.name for card in read(save("c.csv", b"name,copies\r\nOwl,1\r\n\x1a")).cards] == ["Owl"]
