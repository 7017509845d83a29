"""HTML that a deck's templates and chapters made, written again as what is safe to publish.

Nothing is copied through: each tag, attribute and style is on a list here, and each picture is drawn anew.
"""

import json
import re
from base64 import b64decode
from collections.abc import Mapping
from html import escape
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element

from markupsafe import Markup
from PIL import Image

from cardforge.model import limits
from cardforge.model.findings import Finding, Place
from cardforge.model.look import TEMPLATE_FOLDER
from cardforge.model.sizes import PAPERS, Size
from cardforge.render.art import Art
from cardforge.render.drawings import urls
from cardforge.render.exports import web_pictures
from cardforge.render.templating.assets import Assets, locate
from cardforge.render.templating.direction import mark_directions
from cardforge.render.templating.markup import ICON_SCHEME
from cardforge.render.weasy.elements import fragment
from cardforge.system.budget import Step, begin
from cardforge.system.cache import fingerprint
from cardforge.system.icons.library import BUILT_IN
from cardforge.system.pictures import ArtError, opened

#: Begins each id of the rules, so that none is one of the page's own.
RULES_ID = "rules-"
INLINE_TAGS = re.compile("a|abbr|b|cite|code|del|em|i|ins|kbd|mark|q|s|small|span|strong|sub|sup|u")

_TAGS = re.compile(
    f"{INLINE_TAGS.pattern}|blockquote|br|caption|dd|details|div|dl|dt|figcaption|figure|h[1-6]|header|hr|li"
    "|ol|p|pre|section|summary|table|tbody|td|tfoot|th|thead|tr|ul"
)
#: These go with all that they hold. Any other tag goes and leaves its words.
_UNSHOWN = re.compile(
    "script|style|link|meta|base|title|template|noscript|svg|math|iframe|frame|object|embed|audio|video"
    "|canvas|input|select|textarea|button"
)
_ATTRIBUTES = {"class": r"[\w -]+", "colspan": r"\d{1,2}", "rowspan": r"\d{1,2}", "start": r"\d{1,6}"}
_ATTRIBUTES |= {"dir": "ltr|rtl", "lang": r"[\w-]{1,20}"}
_NUMBER = r"-?\d{1,4}(?:\.\d+)?(?:e-\d+)?"
_STYLE = re.compile(r"text-align: ?(?:left|center|right)|font-style: ?normal|width: ?[0-6]\.\d+em")
_ON_THE_TABLE = re.compile(
    rf"(left|top|width|height|font-size): ?({_NUMBER})pt|transform: ?rotate\({_NUMBER}deg\)"
)
_ELSEWHERE = re.compile(r"(?:https?://|mailto:)[^\s<>\"]+", re.IGNORECASE)
_DATA = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,([\w+/=\s]+)")
_PAGE_WIDE = Size(PAPERS["letter"].width, 1)


class WebHtml:
    def __init__(
        self, assets: Assets, art: Mapping[str, Art] = {}, faces: Mapping[str, tuple[str, str]] = {}
    ) -> None:
        """`faces` has the file and the name of each card, by its address in the rulebook."""
        self._assets, self._art, self._faces = assets, art, faces
        #: The pictures that were met, faces aside, by their paths in the page's folder.
        self.files: dict[str, bytes] = {}
        self.findings: list[Finding] = []

    def parsed(self, html: str) -> Element:
        mark_directions(root := fragment(str(html)), self._assets.deck.direction)
        return root

    def inside(self, element: Element, depth: int = 0, on_table: bool = False) -> Markup:
        if depth > limits.NESTING:
            return Markup(escape("".join(element.itertext())))
        parts = [escape(element.text or "")]
        for at, child in enumerate(element):
            if child.tag == "img":
                child.attrib.setdefault("alt", self._described(child, element, at))
            parts += [self.whole(child, depth + 1, on_table), escape(child.tail or "")]
        return Markup("".join(parts))

    def whole(self, element: Element, depth: int = 0, on_table: bool = False) -> str:
        if not isinstance(element.tag, str):
            return ""
        tag, classes = element.tag.rpartition("}")[2], element.get("class", "").split()
        if _UNSHOWN.fullmatch(tag):
            self._left_out(f"A <{tag}>", f"<{tag}", "the page has its own styles, and runs no script")
            return ""
        attributes = self._attributes(element, on_table)
        if tag == "img":
            file = self.picture(element.get("src", ""))
            return (
                f'<img src="{escape(file)}" alt="{escape(element.get("alt", ""))}"{attributes}>'
                if file
                else ""
            )
        inside = self.inside(element, depth, on_table or "tabletop" in classes)
        if not _TAGS.fullmatch(tag):
            return inside
        if tag in ("br", "hr"):
            return f"<{tag}>{inside}"
        if tag in ("h1", "h2", "h3", "h4", "h5"):
            # The deck's name is the page's one top heading.
            tag = f"h{int(tag[1]) + 1}"
        if "tabletop" in classes and (spots := element.find(".//*[@class='spots']")) is not None:
            wide = re.search(rf"width: ?({_NUMBER})pt", spots.get("style", ""))
            attributes = f' class="tabletop" style="--wide: {wide[1] if wide else 400}"'
        written = f"<{tag}{attributes}>{inside}</{tag}>"
        return f'<div class="scrolls">{written}</div>' if tag == "table" else written

    def _attributes(self, element: Element, on_table: bool) -> str:
        kept = {key: it for key, it in element.items() if re.fullmatch(_ATTRIBUTES.get(key, "(?!)"), it)}
        if name := element.get("id"):
            kept["id"] = RULES_ID + name
        link = element.get("href", "") if element.tag == "a" else ""
        if link.startswith("#"):
            kept["href"] = link if link in ("#cards", "#credits") else f"#{RULES_ID}{link[1:]}"
        elif _ELSEWHERE.fullmatch(link):
            kept |= {"href": link, "rel": "noopener noreferrer"}
        elif link:
            self._left_out(f'The link "{link[:60]}"', link[:20], "link to a heading, or to an https address")
        styles = []
        for style in map(str.strip, element.get("style", "").split(";")):
            if on_table and (placed := _ON_THE_TABLE.fullmatch(style)):
                # A picture of the table is placed in points, and here a point shrinks with the window.
                styles.append(
                    f"{placed[1]}: calc({float(placed[2]):.2f} * var(--pt))" if placed[1] else style
                )
            elif _STYLE.fullmatch(style):
                styles.append(style)
        if styles:
            kept["style"] = "; ".join(styles)
        return "".join(f' {key}="{escape(value)}"' for key, value in kept.items())

    def _described(self, image: Element, parent: Element, at: int) -> str:
        """A card's or an icon's name. An icon before its own word needs none."""
        url = image.get("src", "")
        if url in self._faces:
            return self._faces[url][1]
        last = unquote(url.rpartition("/")[2])
        name = last if url.startswith(ICON_SCHEME) else ""
        if url.startswith(f"{urls.SCHEME}icon/"):
            name = next((each for each in BUILT_IN if json.dumps(each) in last.partition(",")[0]), "")
        following = "".join(parent[at + 1].itertext()) if at + 1 < len(parent) else ""
        return "" if ((image.tail or "").strip() or following).lower().startswith(name) else name

    def picture(self, url: str) -> str | None:
        """Its path in the page's folder, unless it cannot be shown."""
        if url in self._faces:
            return self._faces[url][0]
        file = f"{web_pictures.FOLDER}/{fingerprint(url, self._assets.theme)[:12]}.webp"
        if file not in self.files:
            begin(Step())
            try:
                self.files[file] = web_pictures.webp(self._drawn(url))
            except ArtError as fault:
                self._left_out(f'The picture "{url[:60]}", which {fault.problem},', url[:20], fault.remedy)
                return None
            except (ValueError, LookupError, TypeError, AttributeError, OSError):
                self._left_out(
                    f'The picture "{url[:60]}"', url[:20], "save it as a file in the deck's folder"
                )
                return None
        return file

    def _drawn(self, url: str) -> Image.Image:
        assets = self._assets
        if url.startswith(urls.SCHEME):
            small = url.removeprefix(urls.SCHEME).startswith(("icon/", "die/"))
            return web_pictures.drawing_picture(assets.theme, url, small)
        if url.startswith(ICON_SCHEME):
            return web_pictures.icon_picture(assets.theme, assets.icons, unquote(url.partition("/")[2]))
        if data := _DATA.fullmatch(url):
            with opened(b64decode(data[1])) as given:
                return given.convert("RGBA")
        if not (art := self._art.get(url)):
            if urlsplit(url).scheme or urlsplit(url).netloc:
                raise ArtError(
                    "outside-project", "is not one of the deck's files", "save it in the deck's folder"
                )
            source = assets.deck.source
            art = assets.opened(locate(source, source.folder / TEMPLATE_FOLDER / unquote(url)), _PAGE_WIDE)
        return web_pictures.art_picture(art, assets.cache)

    def _left_out(self, what: str, typed: str, remedy: str) -> None:
        message = f"{what} was left out of the page."
        if len(self.findings) < 20 and not any(each.message == message for each in self.findings):
            self.findings.append(Finding("warning", "left-out", message, remedy, self._mention(typed)))

    def _mention(self, typed: str) -> Place | None:
        for file in self._assets.templates.pages:
            lines = enumerate(self._assets.templates.read(file).lower().splitlines(), 1)
            if line := next((at for at, words in lines if typed.lower() in words), None):
                return Place(str(file), line)
        return self._assets.deck.origin.place
