"""The deck file's keys that say how a deck looks on paper."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from cardforge.model import colors, limits, sizes
from cardforge.model.layouts import keys
from cardforge.model.layouts.keys import Component, FileName, Icons, Layout

#: The folder, beside the deck file, whose templates come before the bundled ones.
TEMPLATE_FOLDER = "templates"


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
    card_size: keys.CardSize = Field(
        default="poker", description=f"{', '.join(sizes.CARD_SIZES)}, or a size such as 63x88mm."
    )
    shape: keys.CardShape = Field(default="rectangle", description="What the cards are cut to.")
    layout: str = Field(
        default=keys.ORNATE,
        description="A bundled layout, or one of the deck's own.",
        examples=list(keys.BUNDLED_LAYOUTS),
    )
    layouts: dict[str, Layout] = Field(default={}, description="The deck's own layouts, by name.")
    values: dict[str, keys.Setting] = Field(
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
    back: keys.Back | None = Field(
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
        description="The rulebook's chapters, in order: Markdown files, games' names, and cards.",
    )

    def files_named(self) -> list[str]:
        """The files and folders that these keys name, relative to the deck's folder.

        The template folder is always among them, and need not exist.
        """
        chapters = [entry for entry in self.rulebook or () if entry.lower().endswith(".md")]
        fonts = [name for _, name in self.fonts if name and is_font_file(name)]
        drawn = [name for name in self._drawn_files() if "{{" not in name]
        return [*chapters, *fonts, *drawn, *self.icon_files(), TEMPLATE_FOLDER]

    def file_patterns(self) -> list[str]:
        """The names of pictures and fonts that differ from card to card, with their placeholders."""
        patterns = filter(None, (self.art, *(component.art for component in self.components.values())))
        return [*patterns, *(name for name in self._drawn_files() if "{{" in name)]

    def icon_sources(self) -> list[str | Icons]:
        return list(self.icons) if isinstance(self.icons, tuple) else [self.icons]

    def icon_files(self) -> list[str]:
        names = []
        for source in self.icon_sources():
            own = [] if isinstance(source, str) else source.values()
            pictures = (each if isinstance(each, str) else each.icon for each in own)
            names += [source] if isinstance(source, str) else filter(keys.is_picture_name, pictures)
        return names

    def _drawn_files(self) -> list[str]:
        backs = filter(None, (self.back, *(component.back for component in self.components.values())))
        settings = list(self.values.values())
        for layout in self.layouts.values():
            boxes = (layout.defaults, *layout.boxes)
            settings += [*layout.values.values(), *(each for box in boxes for each in (box.image, box.font))]
        named = (name.replace("\\", "/") for each in settings for name in keys.outcomes(each))
        files = (name for name in named if keys.is_picture_name(name) or is_font_file(name))
        return [*(back for back in backs if back not in self.layouts and keys.is_file_name(back)), *files]
