"""What a printer would see in a PDF. Lengths are points, from the top left of the page."""

import ctypes
import math
from typing import NamedTuple

import numpy as np
import pikepdf
import pypdfium2 as pdfium
from PIL import Image


class Placed(NamedTuple):
    """The trimmed box of a card on a sheet."""

    x: float
    y: float
    width: float
    height: float
    upside_down: bool
    text: str


def texts(path):
    with pdfium.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def text(path):
    return " ".join(texts(path))


def page_sizes(path):
    with pdfium.PdfDocument(path) as pdf:
        return [tuple(round(side, 1) for side in page.get_size()) for page in pdf]


def picture(path, page=0, dpi=72):
    with pdfium.PdfDocument(path) as pdf:
        return pdf[page].render(scale=dpi / 72).to_pil().convert("RGB")


def cut_out(path, page=0, dpi=72, bleed=0):
    sheet, scale = picture(path, page, dpi), dpi / 72
    return [
        sheet.crop([round(at * scale) for at in (card.x, card.y, card.x + card.width, card.y + card.height)])
        for card in placed(path, page, bleed)
    ]


def placed(path, page=0, bleed=0):
    found = []
    with pikepdf.open(path) as pdf, pdfium.PdfDocument(path) as shown:
        sheet, words = pdf.pages[page], shown[page].get_textpage()
        for operands, operator in pikepdf.parse_content_stream(sheet):
            if str(operator) == "cm":
                across, _, _, up, x, y = map(float, operands)
            elif str(operator) == "Do" and operands[0] != "/Credit":
                assert abs(across) == abs(up) == 1, "a card is never scaled"
                left, low, right, top = map(float, sheet.Resources.XObject[operands[0]].BBox)
                width, height = right - left - 2 * bleed, top - low - 2 * bleed
                x, y = (x - width, y - height) if up < 0 else (x, y)
                inside = " ".join(words.get_text_bounded(x, y, x + width, y + height).split())
                found.append(Placed(x, float(sheet.MediaBox[3]) - y - height, width, height, up < 0, inside))
    return found


def marks(path, page=0):
    """The lines that are drawn on the sheet itself."""
    lines = set()
    with pikepdf.open(path) as pdf:
        height = float(pdf.pages[page].MediaBox[3])
        for operands, operator in pikepdf.parse_content_stream(pdf.pages[page], "m l"):
            point = round(float(operands[0]), 2), round(height - float(operands[1]), 2)
            if str(operator) == "m":
                start = point
            else:
                lines.add((*start, *point))
    return lines


def letters(path, page=0):
    """Each letter, its size in points, and its left, top, right and bottom."""
    found, matrix = [], pdfium.raw.FS_MATRIX()
    with pdfium.PdfDocument(path) as pdf:
        words, height = pdf[page].get_textpage(), pdf[page].get_height()
        for index in range(words.count_chars()):
            if (letter := words.get_text_range(index, 1)).strip():
                pdfium.raw.FPDFText_GetMatrix(words, index, ctypes.byref(matrix))
                size = pdfium.raw.FPDFText_GetFontSize(words, index) * math.hypot(matrix.a, matrix.b)
                left, low, right, top = words.get_charbox(index)
                found.append((letter, size, (left, height - top, right, height - low)))
    return found


def fonts(path):
    with pikepdf.open(path) as pdf:
        described = (each for each in pdf.objects if isinstance(each, pikepdf.Dictionary))
        return {str(each.FontName) for each in described if "/FontName" in each}


def mean(image):
    return np.asarray(image, dtype=float).mean(axis=(0, 1))


def save_art(path, size=(900, 1200), color="red", right=None):
    """One flat colour, or with `right` two halves."""
    image = Image.new("RGB", size, color)
    if right:
        image.paste(right, (size[0] // 2, 0, *size))
    image.save(path)
