"""Turn `tmux capture-pane -e -p` on standard input into a PNG.

Usage: picture.py OUT.png [light]
"""

import re
import sys
import unicodedata
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]

WIDTH, HEIGHT, MARGIN = 10, 19, 10
BASIC: list[Colour] = [
    (0, 0, 0),
    (205, 49, 49),
    (13, 160, 90),
    (200, 170, 16),
    (36, 114, 200),
    (188, 63, 188),
    (17, 168, 205),
    (229, 229, 229),
]


def palette(index: int) -> Colour:
    """Return one of xterm's 256 colours."""
    if index < 16:
        return BASIC[index % 8]
    if index >= 232:
        grey = 8 + 10 * (index - 232)
        return grey, grey, grey
    levels = [0, 95, 135, 175, 215, 255]
    return levels[(index - 16) // 36], levels[(index - 16) // 6 % 6], levels[(index - 16) % 6]


@dataclass
class Pen:
    """The attributes that escape sequences set."""

    ink: Colour | None = None
    paper: Colour | None = None
    flags: frozenset[int] = frozenset()

    def obey(self, codes: list[int]) -> None:
        while codes:
            code = codes.pop(0)
            if code == 0:
                self.ink, self.paper, self.flags = None, None, frozenset()
            elif code < 10:
                self.flags |= {code}
            elif code < 30:
                self.flags -= {1 if code == 22 else code - 20}
            else:
                colour = palette(code % 10) if code % 10 < 8 else None
                if code % 10 == 8:
                    colour, codes = palette(codes[1]), codes[2:]
                if code // 10 in (3, 9):
                    self.ink = colour
                else:
                    self.paper = colour


def draw_cell(
    draw: ImageDraw.ImageDraw, x: int, y: int, text: str, ink: Colour, bold: bool
) -> None:
    """Draw braille and bars by hand, as terminals do, and the rest from the font."""
    code = ord(text)
    if 0x2800 <= code <= 0x28FF:
        dots = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
        for bit, (column, row) in enumerate(dots):
            if code >> bit & 1:
                left, top = x + 1 + column * WIDTH / 2, y + 1 + row * HEIGHT / 4
                draw.ellipse((left, top, left + 2.5, top + 2.5), ink)
    elif 0x2580 <= code <= 0x2588:
        top, bottom = (0, 4) if code == 0x2580 else (0x2588 - code, 8)
        draw.rectangle((x, y + HEIGHT * top // 8, x + WIDTH - 1, y + HEIGHT * bottom // 8 - 1), ink)
    elif 0x2589 <= code <= 0x258F:
        draw.rectangle((x, y + 1, x + WIDTH * (0x2590 - code) / 8 - 1, y + HEIGHT - 2), ink)
    else:
        draw.text((x, y), text, ink, FONTS[bold and not 0x2500 <= code <= 0x257F])


FONTS = [ImageFont.truetype(f"DejaVuSansMono{style}.ttf", 16) for style in ("", "-Bold")]
ESCAPE = re.compile(r"\x1b\[([0-9;]*)m|(.)")


def cells(character: str) -> int:
    return (
        0
        if unicodedata.combining(character)
        else 1 + (unicodedata.east_asian_width(character) in "WF")
    )


def render(lines: list[str], light: bool) -> Image.Image:
    paper, ink = ((255, 255, 255), (20, 20, 20)) if light else ((24, 24, 28), (220, 220, 220))
    columns = max(sum(map(cells, ESCAPE.sub(r"\2", line))) for line in lines)
    image = Image.new(
        "RGB", (columns * WIDTH + 2 * MARGIN, len(lines) * HEIGHT + 2 * MARGIN), paper
    )
    draw, pen = ImageDraw.Draw(image), Pen()
    for row, line in enumerate(lines):
        x, y = MARGIN, MARGIN + row * HEIGHT
        for codes, character in ESCAPE.findall(line):
            if not character:
                pen.obey([int(code or 0) for code in codes.split(";")])
                continue
            front, back = pen.ink or ink, pen.paper or paper
            if 7 in pen.flags:
                front, back = back, front
            width = WIDTH * cells(character)
            if back != paper and width:
                draw.rectangle((x, y, x + width - 1, y + HEIGHT - 1), back)
            draw_cell(draw, x if width else x - WIDTH, y, character, front, 1 in pen.flags)
            if 4 in pen.flags:
                draw.line((x, y + HEIGHT - 2, x + width, y + HEIGHT - 2), front)
            x += width
    return image


if __name__ == "__main__":
    render(sys.stdin.read().splitlines(), "light" in sys.argv[2:]).quantize(128).save(sys.argv[1])
