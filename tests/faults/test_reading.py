import json
import re
import zipfile
from pathlib import Path

import pytest
from odf import draw, opendocument, style, table, text

from cardforge.model.edits import Edit
from cardforge.sources.read.reader import read_deck
from cardforge.sources.tables.workbook import patch_workbook
from cardforge.sources.write.patching import write_patched
from tests.render import paper


def copies(deck):
    return {card["name"]: card["copies"] for card in deck["cards"]}


def codes(deck, severity="warning"):
    return [finding["code"] for finding in deck["findings"] if finding["severity"] == severity]


def repacked(old, new, change):
    with zipfile.ZipFile(old) as before, zipfile.ZipFile(new, "w") as after:
        for name in before.namelist():
            after.writestr(
                name, change(before.read(name)) if name.endswith((".xml", ".rels")) else before.read(name)
            )
    return new


@pytest.mark.parametrize(
    "header",
    [
        None,
        "Copies in deck",
        "# of cards",
        "cardQty",
        "item-count",
        "Deck Count",
        "Quantity (base game)",
        "Anzahl im Deck",
        "枚数",
    ],
)
def test_a_header_that_holds_the_word_for_quantity(shown, save, header):
    deck = shown(save("a.csv", f"Name,{header}\nWren,3\nOwl,2\n") if header else "card-quantity.csv")
    assert (copies(deck), codes(deck)) == ({"Wren": 3, "Owl": 2}, [])


@pytest.mark.parametrize(("header", "total"), [("Ore Quantity", 5), ("Player Count", 2), ("#", 2)])
def test_a_doubtful_quantity_gets_a_warning_either_way(shown, save, header, total):
    deck = shown(save("a.csv", f"Name,{header}\nWren,3\nOwl,2\n"))
    assert (deck["total"], len(codes(deck))) == (total, 1)


def test_a_sure_header_and_a_declared_field_come_before_a_phrase(shown, save):
    assert copies(shown(save("a.csv", "Set Name,Name,Card Quantity,Qty\nBase,Wren,7,3\n"))) == {"Wren": 3}
    save("b.csv", "Name,Ore Quantity\nWren,3\n")
    [card] = shown(save("deck.yaml", "name: A\nfields: {ore_quantity: int}\ncards: [b.csv]"))["cards"]
    assert (card["copies"], card["ore_quantity"]) == (1, 3)


@pytest.mark.parametrize(
    "header",
    [
        None,
        "Название карты,Количество,Описание",
        "カード名,枚数,効果",
        "Nome da carta,Cópias no baralho,Efeito",
    ],
)
def test_headers_in_more_languages(shown, save, header):
    deck = shown(
        save("a.csv", f"{header}\nSowa,3,Dobierz kartę.\nLis,2,Odrzuć kartę.\n") if header else "polish.csv"
    )
    assert (copies(deck), deck["cards"][0]["text"]) == ({"Sowa": 3, "Lis": 2}, "Dobierz kartę.")


@pytest.mark.parametrize(
    ("rows", "skipped"),
    [
        (None, 2),
        ("Name,Text,Qty,Seen\n,,pcs,\nBirds,,,yes\nWren,Go.,3,yes\nFish,,,yes\nPike,Go.,2,yes\n", 3),
        ("Name,Qty\n== Birds ==,\nWren,3\nFish:,\nPike,2\n", 2),
        ("Name,Type,Qty\nWren,Bird,3\n\nFish\nPike,Fish,2\n", 1),
        ("Name,Text,Qty\nWren,Go.,3\nNAME,TEXT,QTY\nPike,Go.,2\n", 1),
        ("Name,Text,Qty\nWren,Go.,3\nFish,Text,Qty\nPike,Go.,2\n", 1),
        ("Name,Qty\nWren,3\n\nQty,Text,Name\n2,Go.,Pike\n", 0),
    ],
)
def test_headings_and_repeated_headers_are_not_cards(shown, save, rows, skipped):
    deck = shown(save("a.csv", rows) if rows else "section-rows.csv")
    assert (copies(deck), codes(deck)) == ({"Wren": 3, "Pike": 2}, ["row-skipped"] * skipped)


@pytest.mark.parametrize(
    "rows", ["Name,Qty\nOx,\nWren,3\nElk,\nPike,2\n", "Name,Text,Qty\nWren,Go.,3\nOx,,\nElk,,\nPike,Go.,2\n"]
)
def test_cards_with_only_a_name_stay_cards(shown, save, rows):
    assert copies(shown(save("a.csv", rows))) == {"Ox": 1, "Wren": 3, "Elk": 1, "Pike": 2}


def test_a_sheet_of_endless_headers_is_refused(shown, save):
    assert codes(shown(save("a.csv", "Name,Qty\nOx,1\nQty,Name\n1,Yak\n" * 101)), "error") == ["limit"]


def test_rows_that_could_be_headings_or_cards_get_a_warning(shown, save):
    assert codes(shown(save("a.csv", "Name,Qty\nBirds,\nWren,3\nFish,\nPike,2\n"))) == ["name-only"] * 2


@pytest.mark.parametrize(
    ("file", "values"),
    [
        ("no-header.csv", {"column_3": 1, "column_4": 200}),
        ("second.xlsx", {"column_1": 7, "column_3": "Bird"}),
    ],
)
def test_with_no_header_every_column_is_kept(shown, workbook, file, values):
    workbook("second.xlsx", A=[[7, "Wren", "Bird", "Draw a card."], [8, "Owl", "Bird", "Discard a card."]])
    deck = shown(file, "--no-header")
    assert ({"name": "Wren", "text": "Draw a card."} | values).items() <= deck["cards"][0].items()
    assert (codes(deck), "as the text" in str(deck["findings"])) == ([], True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("keyed.yaml", None),
        ("a.json", '{"Wren": {"cost": 1}, "Owl": {"cost": 2}}'),
        ("a.json", '{"name": "Birds", "cards": {"Wren": {"cost": 1}, "Owl": {"cost": 2}}}'),
        ("a.json", '{"c1": {"name": "Wren", "cost": 1}, "c2": {"name": "Owl", "cost": 2}}'),
        ("a.yaml", "- {title: Wren, cost: 1}\n- {title: Owl, cost: 2}"),
        ("a.yaml", "day: {Wren: {cost: 1}}\nnight: {Owl: {cost: 2}}"),
        (
            "a.yaml",
            "name: A\nfields: {cost: int}\ncards:\n"
            "  Wren: {type: material, cost: 1}\n  Owl: {type: material, cost: 2}",
        ),
    ],
)
def test_cards_under_their_names(shown, save, name, content):
    deck = shown(save(name, content) if content else name)
    assert [(card["name"], card["cost"]) for card in deck["cards"]] == [("Wren", 1), ("Owl", 2)]
    assert codes(deck) + codes(deck, "error") == []
    assert write_patched(read_deck(name), [Edit(1, ("cost",), 2, 5)], Path("tuned")) == []
    assert [card["cost"] for card in shown("tuned")["cards"]] == [1, 5]


@pytest.mark.parametrize("options", [["--sheet", "Birds", "--sheet", "Fish"], ["--sheet", "all"]])
@pytest.mark.parametrize("file", ["two-sheets.xlsx", "second.xlsx"])
def test_several_sheets(shown, workbook, save, options, file):
    workbook(
        "second.xlsx",
        Notes=[["To do"]],
        Birds=[["Name", "Qty"], ["Wren", 3]],
        Fish=[["Copies", "Card"], [2, "Pike"]],
    )
    assert copies(shown(file, *options)) == {"Wren": 3, "Pike": 2}
    assert "--sheet all" in shown(file)["findings"][0]["help"]
    deck = save("deck.yaml", f"name: A\ncards: [{{file: {file}, sheet: [Fish, Birds]}}]")
    assert list(copies(shown(deck))) == ["Pike", "Wren"]


def rich_ods(name):
    book = opendocument.OpenDocumentSpreadsheet()
    for title, keys in (("B", {"fontweight": "bold"}), ("S", {"textlinethroughstyle": "solid"})):
        book.automaticstyles.addElement(made := style.Style(name=title, family="text"))
        made.addElement(style.TextProperties(**keys))
    book.spreadsheet.addElement(sheet := table.Table(name="A"))
    for values in (["Name", "Text", "Art"], ["Fox", "", ""]):
        sheet.addElement(row := table.TableRow())
        for value in values:
            row.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=value))
    words = row.childNodes[1].firstChild
    words.addElement(text.Span(stylename="B", text="Swift. "))
    words.addText("Deal ")
    words.addElement(text.Span(stylename="S", text="3 "))
    words.addText("2 damage.")
    cell.addElement(frame := draw.Frame())
    frame.addElement(draw.Image(href=book.addPicture("svg/photo.png")))
    book.save(name)
    return name


def shared_strings_and_a_picture_in_a_cell(name):
    """As Excel saves them."""
    runs = "<r><rPr><b/></rPr><t>Swift.</t></r><r><rPr><b val='0'/></rPr><t> Deal </t></r>"
    runs += "<r><rPr><strike/></rPr><t>3</t></r><r><t> 2 damage.</t></r>"
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"

    def change(xml):
        xml = re.sub(
            rb'<c r="B2".*?</c>',
            b'<c r="B2" t="s"><v>0</v></c><c r="C2" t="e" vm="1"><v>#VALUE!</v></c>',
            xml,
        )
        xml = xml.replace(
            b"</Types>", f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'.encode()
        )
        return re.sub(rb"<pic>.*</pic>", b"", xml)

    with zipfile.ZipFile(repacked("picture-and-rich-text.xlsx", name, change), "a") as archive:
        archive.writestr("xl/sharedStrings.xml", f'<sst xmlns="{space}"><si>{runs}</si></sst>')
    return name


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (str, "picture-and-rich-text.xlsx"),
        (shared_strings_and_a_picture_in_a_cell, "a.xlsx"),
        (rich_ods, "a.ods"),
    ],
)
def test_a_workbooks_formats_print_or_are_reported(shown, make, name):
    deck = shown(make(name))
    assert deck["cards"][0]["text"] == "<b>Swift.</b> Deal 2 damage."
    assert (codes(deck), codes(deck, "error")) == (["struck-text", "picture-dropped"], [])
    assert "C2" in deck["findings"][-1]["message"]


def test_strict_open_xml(shown):
    def strict(xml):
        usual, other = b"schemas.openxmlformats.org/", b"purl.oclc.org/ooxml/"
        xml = xml.replace(usual + b"spreadsheetml/2006/main", other + b"spreadsheetml/main")
        return xml.replace(
            usual + b"officeDocument/2006/relationships", other + b"officeDocument/relationships"
        )

    file = repacked("two-sheets.xlsx", "strict.xlsx", strict)
    assert copies(shown(file, "--sheet", "all")) == {"Wren": 3, "Pike": 2}
    Path(file).write_bytes(patch_workbook(Path(file).read_bytes(), "Fish", {(2, 2): 4}))
    assert copies(shown(file, "--sheet", "Fish")) == {"Pike": 4}


def test_every_escape_in_a_workbook_is_undone_once(cardforge, workbook, shown):
    file = workbook("a.xlsx", A=[["Name", "Text"], ["Ox", "a_x000A_b_x00E9_ _xD83D__xDE00_ _x005F_x0041_"]])
    assert cardforge("show", file, "-o", "again.xlsx").exit_code == 0
    assert [shown(each)["cards"][0]["text"] for each in (file, "again.xlsx")] == ["a\nbé 😀 _x0041_"] * 2


@pytest.mark.parametrize("settings", [b"", b'<calcPr calcId="1"/>'])
def test_a_patched_workbook_asks_to_be_recalculated(settings):
    file = repacked("two-sheets.xlsx", "a.xlsx", lambda xml: re.sub(rb"<calcPr.*?>", settings, xml))
    Path(file).write_bytes(patch_workbook(Path(file).read_bytes(), "Fish", {(2, 2): 4}))
    with zipfile.ZipFile(file) as archive:
        assert archive.read("xl/workbook.xml").count(b'fullCalcOnLoad="1"') == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.json",
            json.dumps([{"Name": f"Ox {n}", "Type": f"Beast {n % 3}", "attack": n} for n in range(43)]),
        ),
        ("a.csv", "Name,Type,Health\nOx,Beast,3\nYak,Spell,\n"),
        ("a.yaml", "types: [beast]\nfields: {cost: int}\ncards: [{name: Ox, type: beast, cost: 1}]"),
    ],
    ids=["json", "csv", "yaml"],
)
def test_a_file_that_works_alone_works_in_a_deck(shown, save, name, content):
    alone, included = shown(save(name, content)), shown(save("deck.yaml", f"name: A\ncards: [{name}]"))
    assert alone["cards"]
    assert (included["cards"], codes(included, "error")) == (alone["cards"], [])


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.yaml", 'cards:\n- name: Ox\n  text: "Go.\n- name: Yak\n  text: "Stop."\n', 3),
        ("a.yaml", "cards:\n- {name: Ox, text: 'Go.}\n- {name: Yak}\n- {name: Elk, text: 'Stop.'}\n", 2),
        ("a.yaml", 'cards:\n- name: Ox\n  text: "Go.\n- name: Yak\n', 3),
        ("a.json", '[\n{"name": "Ox},\n{"name": "Yak"}\n]', 2),
        ("a.csv", 'Name,Text\nOx,Go\nYak,"Go\nElk,"Stop"\n', 3),
    ],
)
def test_an_unclosed_quote_is_blamed_where_it_opens(shown, save, name, content, line):
    [finding] = shown(save("deck.yaml", f"name: A\ncards: [{save(name, content)}]"))["findings"]
    assert (finding["file"], finding["line"], "quote" in finding["help"]) == (name, line, True)


def test_an_unclosed_quote_in_a_template(cardforge, save):
    save("loop/templates/card.html", '<p>\n{{ rich("Go) }}\n</p>\n<p class="a">{{ rich("b") }}</p>')
    assert "card.html:2: error[bad-template]" in cardforge("print", "loop").stderr


@pytest.mark.parametrize("content", ["name: [A", "name: A\ncards: [{name: Ox, type: nope}]"])
def test_show_gives_its_findings_as_json(shown, save, content):
    assert len(codes(shown(save("deck.yaml", content)), "error")) == 1


SECOND_PAGE = """Colors: Blue
Description: A deck of water.
To play Tides, each player takes {{ two }} cards, and *one* <die> from the box.
Deck List (9 total cards)
- 4 Heron
- 3 Reed
- 2 Eel
Heron
Depth Score: 7
Smiting Abilities:
Flies over walls
Health: 1D8
Reed
Depth Score: 1
"""


@pytest.mark.parametrize(
    ("file", "words", "card", "total"),
    [
        (
            "gu-page.txt",
            ["the Ore is Quenched", "known as a Blade"],
            {"name": "Master Smith", "copies": 6, "temper_score": 9},
            39,
        ),
        (
            "second.txt",
            ["takes {{ two }} cards, and *one* <die>"],
            {"name": "Heron", "copies": 4, "depth_score": 7},
            9,
        ),
    ],
)
def test_an_imported_page_keeps_its_rules_and_cards_and_lints(
    cardforge, shown, save, file, words, card, total
):
    save("second.txt", SECOND_PAGE)
    said = cardforge("import", file, "-o", "new").stderr
    assert "note[unknown-game]" in said
    assert said.count("warning[unknown-card]") == (5 if total == 39 else 1)
    assert (cardforge("lint", "new").exit_code, read_deck("new").games) == (0, {})
    deck = shown("new")
    assert (card.items() <= deck["cards"][0].items(), deck["total"]) == (True, total)
    assert cardforge("rulebook", "new", "-o", "book.pdf").exit_code == 0
    assert [each for each in words if each not in paper.text("book.pdf")] == []


def test_a_page_gives_every_card_a_type(cardforge, shown, save):
    cardforge("import", "untyped-page.txt", "-o", "un")
    wanted = {"type": "exemplar", "growth": 9, "health": "2D8", "attack": "1D10"}
    assert wanted.items() <= shown("un")["cards"][0].items()
    assert cardforge("lint", "un").exit_code == 0
    said = cardforge("import", save("second.txt", SECOND_PAGE), "-o", "new").stderr
    assert "warning[type-guessed] The page does not give the type of Reed" in said
    assert [card["type"] for card in shown("new")["cards"]] == ["exemplar", "card", "card"]


@pytest.mark.parametrize("row", ["Subtotal,5,", "Total birds,5,", "Итого,5,", "合计,5,", "---,:---:,---"])
def test_a_subtotal_or_a_ruled_line_is_no_card(shown, save, row):
    deck = shown(save("a.csv", f"Name,Qty,Text\nWren,3,Sing\nOwl,2,Hoot\n{row}\nFox,1,Run\n"))
    assert (copies(deck), codes(deck)) == ({"Wren": 3, "Owl": 2, "Fox": 1}, ["row-skipped"])


@pytest.mark.parametrize(
    "rows", ["Wren,3,Sing\nOwl,2,Hoot\nTotal War,5,Burn", "Wren,3,\nOwl,2,\nTotal War,5,"]
)
def test_a_card_may_have_total_in_its_name(shown, save, rows):
    assert copies(shown(save("a.csv", f"Name,Qty,Text\n{rows}\n")))["Total War"] == 5


@pytest.mark.parametrize(("name", "heading"), [("BEASTS", True), ("ЗВЕРИ", True), ("Stoat", False)])
def test_capitals_after_an_empty_row_are_a_heading(shown, save, name, heading):
    deck = shown(save("a.csv", f"Name,Qty,Text\nWren,3,Sing\nOwl,2,Hoot\n,,\n{name},,\nFox,1,Run\n"))
    assert (name not in copies(deck)) == heading


@pytest.mark.parametrize(
    "rows",
    [
        "Name,Print Run\nWren,3\nOwl,2",
        "Name,Dupes\nWren,3\nOwl,2",
        "Name,In deck\nWren,3\nOwl,2",
        "Name,Text\nWren x3,Sing\nOwl,Hoot",
        "Name,Text\n3x Wren,Sing\nOwl (x2),Hoot",
        "Name,Wren,Owl\nQty,3,2\nCost,1,2\nText,Sing,Hoot",
    ],
)
def test_quantities_that_are_not_read_get_a_warning(shown, save, rows):
    assert codes(shown(save("a.csv", rows))) == ["blank-count"]


@pytest.mark.parametrize(
    ("encoding", "header", "names"),
    [
        ("cp1250", "Nazwa;Ilość", ["Żółw", "Łucznik", "Książę"]),
        ("cp1250", "Název;Počet", ["Rytíř", "Čaroděj"]),
        ("cp1254", "Kart Adı;Adet", ["İğne", "Işık kılıcı", "Şövalye"]),
        ("cp1253", "Όνομα;Ποσότητα", ["Δράκος", "Ιππότης"]),
        ("cp1255", "שם;כמות", ["דרקון", "אביר"]),
        ("cp1256", "الاسم;الكمية", ["تنين", "فارس"]),
        ("cp1252", "Navn;Antal", ["Bjørn", "Kæmpe"]),
        ("cp1252", "Name;Qty", ["Caffè", "Niño"]),
    ],
)
def test_a_csv_from_windows_in_another_country(shown, encoding, header, names):
    Path("a.csv").write_text("\n".join([header, *(f"{name};2" for name in names)]), encoding)
    assert list(copies(shown("a.csv"))) == names


def test_a_header_of_two_lines_is_offered_as_it_can_be_typed(cardforge, shown, save):
    file = save("a.csv", 'Name,"Qty\n(base)","Qty\n(extra)"\nWren,3,1\n')
    assert '--column "copies=Qty (extra)"' in cardforge("show", file).stderr
    assert copies(shown(file, "--column", "copies=Qty (extra)")) == {"Wren": 1}


def test_a_folder_among_the_cards_is_called_one(cardforge, save):
    save("mine/birds/a.csv", "Name\nWren\n")
    save("mine/deck.yaml", "name: Mine\ncards: [birds]\n")
    assert '"birds" is a folder' in cardforge("lint", "mine").stdout


def test_an_output_inside_a_file_names_that_file(cardforge, save):
    file = save("a.csv", "Name\nWren\n")
    assert '"a.csv" is a file' in cardforge("show", file, "-o", "a.csv/more/b.csv").stderr
