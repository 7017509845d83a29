"""The deck file's keys that say how a deck looks on paper."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from cardforge.model import colors, limits, sizes

#: The folder, beside the deck file, whose templates come before the bundled ones.
TEMPLATE_FOLDER = "templates"


def _a_color(name: str) -> str:
    colors.rgb(name)
    return name


def _a_size(text: str) -> str:
    sizes.size(text)
    return text


def is_font_file(name: str) -> bool:
    return name.lower().endswith(limits.FONT_FILES)


#: A path, which Windows writes with backslashes.
FileName = Annotated[str, AfterValidator(lambda name: name.replace("\\", "/"))]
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
    card_size: Annotated[str, AfterValidator(_a_size)] = Field(
        default="poker", description=f"{', '.join(sizes.CARD_SIZES)}, or a size such as 63x88mm."
    )
    back: FileName | None = Field(
        default=None, description="An image for the back. It fills it to the bleed."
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
        return [*chapters, *fonts, *([self.back] if self.back else []), TEMPLATE_FOLDER]
