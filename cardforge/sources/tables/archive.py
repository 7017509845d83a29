"""The XML inside an XLSX or ODS archive, parsed within limits."""

from typing import Any

from lxml import etree

from cardforge.model import limits
from cardforge.model.findings import Place, refusal


def limit_tags(xml: bytes, file: str) -> None:
    """Parsed, a tag takes thirty times the room that it does as text. A filled cell has four at most."""
    if xml.count(b"<") > 4 * limits.YAML_NODES:
        message = f"This workbook passes the limit of {limits.YAML_NODES:,} cells."
        raise refusal("limit", message, "copy the cards to a new workbook", Place(file))


def parse_xml(data: bytes) -> Any:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
