"""A deck's web page: a folder that needs no script and nothing from elsewhere."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from cardforge.model.book import Chapter
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.results import Progress
from cardforge.model.wording import count, listing, version_words
from cardforge.render.cards.faces import Face
from cardforge.render.drawings.urls import address
from cardforge.render.exports.designs import Design, by_title, contents, copies, fan
from cardforge.render.exports.web_html import WebHtml
from cardforge.render.exports.web_pictures import FOLDER, face_pixels, write_faces
from cardforge.render.exports.web_rules import WebRules
from cardforge.render.fonts import bundled_fonts
from cardforge.render.names import file_stem
from cardforge.render.templating import markup
from cardforge.render.templating.assets import Assets
from cardforge.render.templating.templates import BUNDLED
from cardforge.render.theme import Theme, livery_numbers

PAGE = "index.html"

#: Always in the fonts, so that most decks share one cut of each.
_LATIN = "".join(map(chr, range(0xA0, 0x180)))


def face_files(designs: Sequence[Design]) -> dict[str, str]:
    """The path of each front and back, by its key. The number keeps Orc from overwriting orc."""
    files: dict[str, str] = {}
    for side in ("front", "back"):
        for place, design in enumerate(designs, 1):
            name = f"{place:02}-{file_stem(design.card.name)}{'-back' * (side == 'back')}"
            files.setdefault(getattr(design, side).key, f"{FOLDER}/{name}.webp")
    return files


def write_page(
    folder: Path,
    deck: Deck,
    designs: Sequence[Design],
    homes: Sequence[Assets],
    faces: Mapping[str, Face],
    games: Sequence[Chapter],
    rules: WebRules,
    text_file: str,
    progress: Progress,
) -> list[Finding]:
    """`faces` is by path: those of `face_files`, and any others that the rules show.

    `homes` has the assets of each design's own deck, whose icons its text uses.
    """
    assets = Assets(deck)
    webs = {home: WebHtml(home) for home in dict.fromkeys((assets, *homes))}
    home_of = {id(design.card): home for design, home in zip(designs, homes, strict=True)}
    files = {face.key: file for file, face in faces.items()}

    def shown(text: object, card: Card | None = None, *, name: bool = False) -> Markup:
        """A name has icons, but no bold or italics."""
        web = webs[home := home_of.get(id(card), assets)]
        html = (
            markup.with_own_icons(escape(text), home.icons) if name else markup.rich(text, icons=home.icons)
        )
        return web.inside(web.parsed(html))

    def picture(face: Face, alt: str) -> Markup:
        image = Markup('<img src="{}" alt="{}" width="{}" height="{}" loading="lazy">')
        return image.format(files[face.key], alt, *face_pixels(face))

    users = Counter(design.back.key for design in designs)
    turned = [design for design in designs if design.back.key != design.front.key]
    # A back that only one card has, such as an answer, is shown with that card.
    own = {each.back.key for each in turned if users[each.back.key] == 1 and len(designs) > 1}
    backs: dict[str, list[Design]] = {}
    for design in turned:
        if design.back.key not in own:
            backs.setdefault(design.back.key, []).append(design)
    # A browser can slant bold letters itself, and each font takes a second to cut down.
    wanted = (font for font in bundled_fonts() if (font.weight, font.style) != (700, "italic"))
    fonts = {f"fonts/{font.path.name}": font for font in wanted}
    # A screen has no ink to save.
    theme = Theme(deck.colors, False)
    values: dict[str, Any] = {
        "deck": deck,
        "groups": by_title(deck, designs),
        "contents": contents(designs),
        "hand": fan(deck, designs),
        "own_backs": own,
        "backs": [(held[0].back, list(by_title(deck, held))) for held in backs.values()],
        "games": games,
        "rules": rules,
        "version": version_words(deck.version),
        "text_file": text_file,
        "fonts": fonts,
        "theme": theme,
        "liveries": livery_numbers(deck),
        "medallion": webs[assets].picture(address("medallion", 0)),
        "picture": picture,
        "rich": shown,
        "label": deck.label,
        "plain": lambda text: markup.rich(text).replace(Markup("<br>"), " ").striptags(),
        "copies": copies,
        "count": count,
        "listing": listing,
    }
    html = assets.templates.render_here(f"{BUNDLED}page/page.html", values)
    written = {PAGE: html.encode(), **rules.files}
    written |= {name: content for web in webs.values() for name, content in web.files.items()}
    written["style.css"] = assets.templates.render_here(f"{BUNDLED}page/page.css", values).encode()
    written |= {name: font.content(assets.cache, _LATIN + html) for name, font in fonts.items()}
    for name, content in written.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    write_faces(folder, faces, progress)
    return [finding for web in webs.values() for finding in web.findings]
