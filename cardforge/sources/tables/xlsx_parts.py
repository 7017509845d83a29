"""What openpyxl does not give of an XLSX file: its strict dialect, its escapes, rich text and pictures."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl.utils.cell import coordinate_to_tuple

from cardforge.sources.tables.archive import parse_xml
from cardforge.sources.tables.grid import Run

#: Strict Open XML is the usual kind under other addresses.
_STRICT = {
    b"spreadsheetml/main": b"spreadsheetml/2006/main",
    b"officeDocument/relationships": b"officeDocument/2006/relationships",
    b"drawingml/": b"drawingml/2006/",
}
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_STYLES = {"b": "b", "i": "i", "u": "u", "strike": "s"}
_OFF = ("0", "false", "none")


def for_openpyxl(archive: zipfile.ZipFile) -> zipfile.ZipFile:
    """A copy in memory, in the usual dialect and without its pictures."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            if name.endswith((".xml", ".rels")):
                xml = archive.read(name)
                for strict, usual in _STRICT.items():
                    xml = xml.replace(
                        b"//purl.oclc.org/ooxml/" + strict, b"//schemas.openxmlformats.org/" + usual
                    )
                # openpyxl undoes this one escape in some texts, and they would then be undone twice.
                copy.writestr(name, xml.replace(b"x005F_", b"x005f_"))
    return zipfile.ZipFile(packed)


def unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    letters = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
    return letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def escaped(text: str) -> str:
    """So that text which looks like an escape stays text."""
    return re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)


def shared_runs(archive: zipfile.ZipFile) -> dict[str, list[Run]]:
    """The shared texts that have formats, by their numbers."""
    name = next((name for name in archive.namelist() if name.lower().endswith("sharedstrings.xml")), None)
    if not name or b"rPr" not in (xml := archive.read(name)):
        return {}
    return {str(at): runs for at, text in enumerate(parse_xml(xml).iter("{*}si")) if (runs := _runs(text))}


def rich_cells(xml: bytes, shared: dict[str, list[Run]]) -> Iterator[tuple[tuple[int, int], list[Run]]]:
    for place, cell in _cells(xml) if shared or b"rPr" in xml else ():
        runs = shared.get(cell.findtext("{*}v")) if cell.get("t") == "s" else _runs(cell.find("{*}is"))
        if runs:
            yield place, runs


def pictures_in_cells(xml: bytes) -> list[tuple[int, int]]:
    """Each is stored as an error, with a pointer to the picture."""
    return (
        [at for at, cell in _cells(xml) if cell.get("vm") and cell.findtext("{*}v") == "#VALUE!"]
        if b" vm=" in xml
        else []
    )


def floating_pictures(archive: zipfile.ZipFile, sheet: str) -> Iterator[tuple[int, int]]:
    folder, name = posixpath.split(sheet)
    links = f"{folder}/_rels/{name}.rels"
    for link in parse_xml(archive.read(links)) if links in archive.namelist() else ():
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        if link.get("Type", "").endswith("/drawing") and target in archive.namelist():
            for anchor in parse_xml(archive.read(target)):
                if anchor.find(".//{*}pic") is not None:
                    row, column = (
                        int(anchor.findtext(f"{{*}}from/{{*}}{way}") or 0) for way in ("row", "col")
                    )
                    yield row + 1, column + 1


def _cells(xml: bytes) -> Iterator[tuple[tuple[int, int], Any]]:
    row = 0
    for line in parse_xml(xml).iter("{*}row"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in line.iterchildren("{*}c"):
            column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
            yield (row, column), cell


def _runs(text: Any) -> list[Run]:
    runs = []
    for run in () if text is None else text.iterchildren("{*}r"):
        given = {each.tag.rpartition("}")[2]: each for each in run.iterfind("{*}rPr/{*}*")}
        styles = (
            tag for name, tag in _STYLES.items() if name in given and given[name].get("val") not in _OFF
        )
        color, raised = (
            " ".join(given[name].values()) if name in given else "" for name in ("color", "vertAlign")
        )
        other = ("" if color in ("1", "FF000000") else color) + raised.replace("baseline", "")
        runs.append(Run(unescaped(run.findtext("{*}t") or ""), "".join(styles), other))
    return runs
