"""The deck file's keys for how its cards look, as they are written: theme, layouts, icons and components."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SkipValidation

from cardforge.model import colors, limits, sizes
from cardforge.model.findings import Origin

#: The default card, which is a Jinja template and not boxes.
ORNATE = "ornate"
BUNDLED_LAYOUTS = (ORNATE, "plain", "text", "full-art", "token")
#: The folder, beside the deck file, whose templates come before the bundled ones.
TEMPLATE_FOLDER = "templates"
#: Beside the deck file. `layouts/NAME.yaml` is the layout NAME.
LAYOUT_FOLDER = "layouts"

Outline = Literal["rectangle", "circle", "hexagon"]
#: The shapes that are icons too.
FIGURES = (
    "rectangle",
    "circle",
    "hexagon",
    "triangle",
    "star",
    "shield",
    "heart",
    "diamond",
    "spade",
    "club",
)
SHAPES = (*FIGURES, "line")

#: A value, or a choice among several: {faction: {Fire: red, else: gray}} or {cost > 3: red}.
Setting = str | dict[str, str | dict[str, str | None] | None] | None
#: "cost > 3", or {type: [ship, boat]}.
Condition = str | dict[str, str | tuple[str, ...] | None] | None

_UNPRINTABLE_PICTURES = (".psd", ".pdf", ".heic", ".ai", ".eps", ".xcf")


def is_picture_name(text: str) -> bool:
    return "\n" not in text and text.lower().endswith((*limits.PICTURE_FILES, *_UNPRINTABLE_PICTURES))


def is_markdown(name: str) -> bool:
    return name.lower().endswith(".md")


def is_file_name(back: str) -> bool:
    """Whether a deck's or a component's back is meant as a file, and not as words to print."""
    return is_picture_name(back) or bool(re.fullmatch(r"\S*(?:/\S+|\.[A-Za-z]\w{1,3})", back))


def as_placeholders(pattern: str) -> str:
    """Where art is found, {name} will do for {{ name }}."""
    return re.sub(r"(?<!\{)\{([^{}]+)\}(?!\})", r"{{\1}}", pattern)


def outcomes(setting: Setting) -> list[str]:
    """All that a setting may come to, with its placeholders still in."""
    if not isinstance(setting, dict):
        return [setting] if setting else []
    inner = (each.values() if isinstance(each, dict) else [each] for each in setting.values())
    return [outcome for each in inner for outcome in each if outcome]


def _a_size(text: str) -> str:
    sizes.size(text)
    return text


def _a_back(back: str) -> str:
    name = back.replace("\\", "/")
    return as_placeholders(name) if is_picture_name(back) else name if is_file_name(back) else back


def _an_outline(name: object) -> object:
    spelt = name.lower() if isinstance(name, str) else name
    return {"round": "circle", "hex": "hexagon", "square": "rectangle"}.get(str(spelt), spelt)


#: A path, which Windows writes with backslashes.
FileName = Annotated[str, AfterValidator(lambda name: name.replace("\\", "/"))]
Back = Annotated[str, AfterValidator(_a_back)]
CardSize = Annotated[str, AfterValidator(_a_size)]
CardShape = Annotated[Outline, BeforeValidator(_an_outline)]


def _key(description: str, *examples: str) -> Any:
    return Field(default=None, description=description, examples=list(examples) or None)


class _Keys(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Box(_Keys):
    """One text, picture, shape or icon. Any value may hold {{ column }}, or be a choice by column."""

    name: str | None = _key("What the preview and the findings call this box.")
    when: Condition = _key("Draw it only if this holds.", "cost", "not art", "cost > 3", "type = ship")
    text: Setting = _key("Words, with {{ column }}, **bold**, *italic* and {icon}.", "{{ name }}")
    image: Setting = _key("A picture, from the deck's folder.", "{{ art }}", "art/{{ faction }}.png")
    shape: Setting = _key("A shape, alone or behind the box's text.", *SHAPES)
    icon: Setting = _key("The name of an icon or of a shape.", "heart", "{{ faction }}")
    repeat: Setting = _key("How many of the icon, shape or picture to draw.", "{{ health }}")
    x: Setting = _key("From the card's left edge.", "5mm", "0.25in", "10%", "100% - 12mm")
    y: Setting = _key("From the card's top edge.", "5mm", "0.25in", "10%", "100% - 12mm")
    width: Setting = _key("By default, as far as the card's right edge.", "20mm", "100% - 10mm")
    height: Setting = _key("By default, as far as the card's foot.", "8mm", "50%")
    rotate: Setting = _key("Degrees clockwise. A quarter turn keeps the box's place.", "90", "180", "-90")
    opacity: Setting = _key("From 0% for unseen to 100%.", "80%")
    bleed: Setting = _key("true lets it hang off the card; false stops it at the cut.", "true", "false")
    fill: Setting = _key("A colour, or a fade from top to foot.", "#b8262c", "black 60%", "gold to brown")
    border: Setting = _key("A line round the box: a width and a colour.", "0.5pt black", "1pt dashed gray")
    radius: Setting = _key("Rounds the corners.", "2mm")
    color: Setting = _key("The colour of text and icons.", "white", "#222222")
    outline: Setting = _key("A line round the letters. With no text, it is the border.", "0.5pt black")
    font: Setting = _key("text, title, a font file, or an installed family.", "title", "fonts/Title.ttf")
    size: Setting = _key("Of the letters, or of each repeat. % is of the card's shorter side.", "10pt")
    min_size: Setting = _key("How far the text may shrink to fit. The default is 6pt.", "5pt")
    bold: Setting = _key("Sets all of the text in bold.", "true")
    italic: Setting = _key("Sets all of the text in italics.", "true")
    align: Setting = _key("Across the box.", "left", "center", "right", "justify")
    valign: Setting = _key("Down the box.", "top", "middle", "bottom")
    line_height: Setting = _key("From line to line, in times the size. The default is 1.2.", "1.1")
    letter_spacing: Setting = _key("Added between letters.", "0.5pt")
    padding: Setting = _key("Kept clear round the text or the icon.", "1mm", "1mm 3mm")
    gap: Setting = _key("Between repeats.", "0.5mm")
    fit: Setting = _key("How a picture fills the box.", "cover", "fit", "stretch")
    focus: Setting = _key("What a cropped picture keeps: across and down, from 0 to 1.", "0.5 0.2", "top")


class Layout(_Keys):
    boxes: tuple[Box, ...] = Field(description="Drawn in order, from the trimmed card's top left.")
    defaults: Box = Field(default=Box(), description="Keys that every text box has, unless it gives its own.")
    values: dict[str, Setting] = Field(default={}, description="Named values, for {{ name }} in its boxes.")
    origin: SkipValidation[Origin] = Field(default_factory=Origin, exclude=True, repr=False)


class Icon(_Keys):
    icon: FileName = Field(description="A picture, or the name of another icon.")
    color: str | None = _key("Its own colour, instead of the text's.")


Icons = dict[str, FileName | Icon]


class Component(_Keys):
    """A deck or a set of tokens within the game. What it does not say is as the deck has it."""

    where: Condition = _key("Which cards it holds. Without it, all that no earlier one holds.", "type = ship")
    card_size: CardSize | None = _key("A name, or a size such as 20x20mm.", *sizes.CARD_SIZES)
    shape: CardShape | None = _key("What it is cut to.")
    layout: str | None = _key("The layout of its faces.", *BUNDLED_LAYOUTS)
    back: Back | None = _key("A picture, words, or the name of one of the deck's layouts.")
    art: FileName | None = _key("Where its cards' art is found.", "art/{name}.png")


def _a_color(name: str) -> str:
    colors.rgb(name)
    return name


def is_font_file(name: str) -> bool:
    return name.lower().endswith(limits.FONT_FILES)


Direction = Literal["auto", "ltr", "rtl"]


class Fonts(BaseModel):
    """Each is a font file (.ttf, .otf, .ttc, .woff, .woff2); `title` and `text` may be installed fonts."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    title: FileName | None = Field(default=None, description="The font of names, scores and headings.")
    text: FileName | None = Field(default=None, description="The font of everything else.")
    bold: FileName | None = Field(default=None, description="The file of the text font's bold.")
    italic: FileName | None = Field(default=None, description="The file of the text font's italic.")


class Look(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    colors: tuple[Annotated[str, AfterValidator(_a_color)], ...] = Field(
        default=(), description='Colour names, gem names or hex ("#1f6f43"). They theme the cards.'
    )
    theme: Literal["color", "low-ink"] = Field(
        default="color", description="low-ink draws the same cards as lines on white."
    )
    card_size: CardSize = Field(
        default="poker", description=f"{', '.join(sizes.CARD_SIZES)}, or a size such as 63x88mm."
    )
    shape: CardShape = Field(default="rectangle", description="What the cards are cut to.")
    layout: str = Field(
        default=ORNATE,
        description="A bundled layout, or one of the deck's own.",
        examples=list(BUNDLED_LAYOUTS),
    )
    layouts: dict[str, Layout] = Field(default={}, description="The deck's own layouts, by name.")
    values: dict[str, Setting] = Field(
        default={}, description="Named values, such as a colour for each faction, for any layout to use."
    )
    icons: FileName | Icons | tuple[FileName | Icons, ...] = Field(
        default=(), description="A folder, an Iconify JSON file, or pictures by name; or a list of those."
    )
    components: dict[str, Component] = Field(
        default={}, description="The game's decks and tokens, each with its own size, back and layout."
    )
    art: FileName | None = Field(
        default=None, description="Where art is found for cards that name none.", examples=["art/{name}.png"]
    )
    back: Back | None = Field(
        default=None, description="The back: a picture, words, or the name of one of the deck's layouts."
    )
    fonts: Fonts = Field(default=Fonts(), description="Fonts to use instead of the bundled ones.")
    direction: Direction = Field(
        default="auto", description="Which way text that mixes scripts runs. auto follows most of its words."
    )
    artist: str | None = Field(
        default=None, description="The footer's artist, on every card that has art and names none."
    )
    copyright: str | None = Field(default=None, description="A line for the footer of every card.")
    numbered: bool = Field(
        default=False, description="Print each card's place in the file, as 7/54, if it has no number."
    )
    rulebook: tuple[FileName, ...] | None = Field(
        default=None,
        description="The rulebook's chapters, in order: Markdown files, games' names, keywords and cards.",
    )
    aid: tuple[FileName, ...] | None = Field(
        default=None, description="The player aid's cards: Markdown files, games' names, and keywords."
    )

    def markdown_files(self) -> list[str]:
        """Those of the rulebook and of the player aid."""
        return [entry for entry in (*(self.rulebook or ()), *(self.aid or ())) if is_markdown(entry)]

    def files_named(self) -> list[str]:
        """The files and folders that these keys name, relative to the deck's folder.

        The template folder is always among them, and need not exist.
        """
        fonts = [name for _, name in self.fonts if name and is_font_file(name)]
        drawn = [name for name in self._drawn_files() if "{{" not in name]
        return [*self.markdown_files(), *fonts, *drawn, *self.icon_files(), TEMPLATE_FOLDER]

    def file_patterns(self) -> list[str]:
        """The names of pictures and fonts that differ from card to card, with their placeholders."""
        patterns = filter(None, (self.art, *(component.art for component in self.components.values())))
        return [*patterns, *(name for name in self._drawn_files() if "{{" in name)]

    def icon_sources(self) -> list[str | Icons]:
        return list(self.icons) if isinstance(self.icons, tuple) else [self.icons]

    def icon_files(self) -> list[str]:
        names: list[str] = []
        for source in self.icon_sources():
            own = [] if isinstance(source, str) else source.values()
            pictures = (each if isinstance(each, str) else each.icon for each in own)
            names += [source] if isinstance(source, str) else filter(is_picture_name, pictures)
        return names

    def _drawn_files(self) -> list[str]:
        backs = filter(None, (self.back, *(component.back for component in self.components.values())))
        settings = list(self.values.values())
        for layout in self.layouts.values():
            boxes = (layout.defaults, *layout.boxes)
            settings += [*layout.values.values(), *(each for box in boxes for each in (box.image, box.font))]
        named = (name.replace("\\", "/") for each in settings for name in outcomes(each))
        files = (name for name in named if is_picture_name(name) or is_font_file(name))
        return [*(back for back in backs if back not in self.layouts and is_file_name(back)), *files]
