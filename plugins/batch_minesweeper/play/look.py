"""Draws the look of Windows 95 on a canvas: bevels, cells, red counters and the face."""

import tkinter as tk
from dataclasses import dataclass

from batch_minesweeper.draw import NUMBER_COLOURS

CELL = 24
COUNTER_WIDTH, COUNTER_HEIGHT = 59, 34
FACE = 36
GREY, LIGHT, SHADOW = "#c0c0c0", "#ffffff", "#808080"

# The seven segments of a digit 18 by 32 pixels, and which of them each character lights.
_SEGMENTS = {
    "a": (2, 1, 16, 1, 12, 5, 6, 5),
    "b": (17, 2, 17, 15, 13, 13, 13, 6),
    "c": (17, 17, 17, 30, 13, 26, 13, 19),
    "d": (2, 31, 16, 31, 12, 27, 6, 27),
    "e": (1, 17, 1, 30, 5, 26, 5, 19),
    "f": (1, 2, 1, 15, 5, 13, 5, 6),
    "g": (2, 16, 6, 14, 12, 14, 16, 16, 12, 18, 6, 18),
}
_LIT = dict(zip("0123456789-", "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg g".split(), strict=True))  # noqa: SIM905


@dataclass(frozen=True)
class Pen:
    """Draws one thing, from its top left corner, under a tag by which it is replaced."""

    canvas: tk.Canvas
    tag: str
    x: int
    y: int

    def clear(self) -> None:
        self.canvas.delete(self.tag)

    def shape(self, colour: str, *points: int) -> None:
        self.canvas.create_polygon(self._moved(points), fill=colour, tags=self.tag)

    def box(self, colour: str, *corners: int) -> None:
        self.canvas.create_rectangle(self._moved(corners), fill=colour, width=0, tags=self.tag)

    def disc(self, colour: str, *corners: int) -> None:
        self.canvas.create_oval(self._moved(corners), fill=colour, outline="black", tags=self.tag)

    def line(self, colour: str, *points: int, smooth: bool = False) -> None:
        self.canvas.create_line(self._moved(points), fill=colour, width=2, smooth=smooth, tags=self.tag)

    def text(self, colour: str, text: str) -> None:
        font = ("Helvetica", -19, "bold")
        self.canvas.create_text(
            self._moved((CELL // 2, CELL // 2 + 1)), text=text, fill=colour, font=font, tags=self.tag
        )

    def bevel(self, width: int, height: int, depth: int, *, sunken: bool = False) -> None:
        top, bottom = (SHADOW, LIGHT) if sunken else (LIGHT, SHADOW)
        self.box(bottom, 0, 0, width, height)
        self.shape(top, 0, 0, width, 0, width - depth, depth, depth, height - depth, 0, height)
        self.box(GREY, depth, depth, width - depth, height - depth)

    def _moved(self, points: tuple[int, ...]) -> list[float]:
        return [point + (self.y if index % 2 else self.x) for index, point in enumerate(points)]


def cell(pen: Pen, look: str) -> None:
    """`look` is a character of `Game.rows`."""
    pen.clear()
    if look in "_F?":
        pen.bevel(CELL, CELL, 3)
    else:
        pen.box(SHADOW, 0, 0, CELL, CELL)
        pen.box("#ff0000" if look == "!" else GREY, 1, 1, CELL, CELL)
    if look in "12345678?":
        pen.text("black" if look == "?" else NUMBER_COLOURS[int(look)], look)
    elif look == "F":
        pen.shape("#ff0000", 14, 4, 14, 13, 5, 8)
        pen.shape("black", 12, 12, 14, 12, 14, 16, 18, 18, 18, 20, 6, 20, 6, 18, 12, 16)
    elif look in "!*X":
        _mine(pen, crossed=look == "X")


def counter(pen: Pen, number: int) -> None:
    pen.clear()
    pen.box("black", 0, 0, COUNTER_WIDTH, COUNTER_HEIGHT)
    for place, digit in enumerate(f"{max(-99, min(999, number)):03}"):
        digit_pen = Pen(pen.canvas, pen.tag, pen.x + 1 + 19 * place, pen.y + 1)
        for name, points in _SEGMENTS.items():
            digit_pen.shape("#ff0000" if name in _LIT[digit] else "#3a0000", *points)


def face(pen: Pen, mood: str) -> None:
    """`mood` is a game's outcome, or `tense` while a button is held."""
    pen.clear()
    pen.bevel(FACE, FACE, 3)
    pen.disc("#ffff00", 6, 6, 29, 29)
    for x in (14, 22):
        if mood == "lost":
            pen.line("black", x - 2, 12, x + 2, 17)
            pen.line("black", x + 2, 12, x - 2, 17)
        elif mood == "won":
            pen.shape("black", x - 5, 13, x + 5, 13, x + 2, 19, x - 2, 19)
        else:
            pen.box("black", x - 2, 13, x + 1, 16)
    if mood == "tense":
        pen.disc("#ffff00", 15, 20, 21, 26)
    else:
        corners, middle = (25, 18) if mood == "lost" else (21, 29)
        pen.line("black", 12, corners, 18, middle, 24, corners, smooth=True)


def _mine(pen: Pen, *, crossed: bool) -> None:
    for spike in ((3, 13, 22, 13), (13, 3, 13, 22), (6, 6, 19, 19), (19, 6, 6, 19)):
        pen.line("black", *spike)
    pen.disc("black", 6, 6, 19, 19)
    pen.box(LIGHT, 9, 9, 12, 12)
    if crossed:
        pen.line("#ff0000", 3, 4, 22, 21)
        pen.line("#ff0000", 22, 4, 3, 21)
