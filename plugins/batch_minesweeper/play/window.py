"""The window: it shows a `LiveGame`, and passes the mouse on to it."""

import math
import sys
import tkinter as tk
from functools import partial
from tkinter import messagebox, simpledialog

from batch import Message, UsageError, localise, printable
from batch_minesweeper import phrases
from batch_minesweeper.board import LEVELS, Shape
from batch_minesweeper.play import look
from batch_minesweeper.play.live import Deal, LiveGame, size_problem
from batch_minesweeper.play.look import CELL, COUNTER_WIDTH, FACE, Pen
from batch_minesweeper.play.recorder import Recorder

MARGIN = 16
BOARD_TOP = 80
_PANEL_TOP = 22
_MIN_WIDTH = 8 * CELL
_TICK_MILLISECONDS = 100


class Window:
    def __init__(self, root: tk.Tk, deal: Deal, recorder: Recorder | None) -> None:
        self.root = root
        self.canvas = tk.Canvas(root, highlightthickness=0, background=look.GREY)
        self.status = tk.Label(root, background=look.GREY, anchor="w", justify="left", width=1)
        self.live = LiveGame(deal)
        self._recorder = recorder
        self._recorded = False
        self._marks = tk.BooleanVar(root)
        self._held: set[str] = set()
        self._shown: dict[str, object] = {}
        root.title(localise(Message("Minesweeper")))
        root.resizable(False, False)
        self.canvas.pack()
        self.status.pack(fill="x")
        self._add_menu()
        self._bind_mouse()
        self.start(deal)
        self._tick()

    def start(self, deal: Deal) -> None:
        self.record()
        self.live, self._recorded = LiveGame(deal, marks=self._marks.get()), False
        shape = deal.puzzle.shape
        board_width, board_height = shape.cols * CELL, shape.rows * CELL
        self._width = max(board_width, _MIN_WIDTH) + 2 * MARGIN
        self._left = (self._width - board_width) // 2
        height = BOARD_TOP + board_height + MARGIN
        self.canvas.delete("all")
        self._shown.clear()
        self.canvas.configure(width=self._width, height=height)
        rule = localise(Message("No guessing allowed.")) if deal.puzzle.no_guess else ""
        self.status.configure(text=rule, wraplength=self._width - 8)
        self._pen("frame", 0, 0).bevel(self._width, height, 4)
        self._pen("frame", MARGIN - 4, 12).bevel(self._width - 2 * MARGIN + 8, 54, 3, sunken=True)
        self._pen("frame", self._left - 4, BOARD_TOP - 4).bevel(board_width + 8, board_height + 8, 4, sunken=True)
        self._refresh()

    def record(self) -> None:
        """Save the game, once, if anything was played."""
        if self._recorder and self.live.moved and not self._recorded:
            try:
                path = self._recorder.save(self.live.log(), won=self.live.counts_as_win)
            except (UsageError, OSError) as error:  # the log is printed, so that the game is not lost
                failure = Message("The game could not be saved: {reason}", reason=printable(localise(str(error))))
                print(localise(failure), self.live.log(), sep="\n", file=sys.stderr)
            else:
                print(localise(Message("Saved {path}", path=printable(str(path)))), flush=True)
            self._recorded = True

    def _add_menu(self) -> None:
        bar = tk.Menu(self.root, background=look.GREY)
        self.menu = menu = tk.Menu(bar, tearoff=False, background=look.GREY)
        menu.add_command(label=localise(Message("New")), accelerator="F2", command=self._again)
        menu.add_separator()
        for name, (shape, mines) in LEVELS.items():
            menu.add_command(label=localise(phrases.LEVELS[name]), command=partial(self._deal, shape, mines))
        menu.add_command(label=localise(Message("Custom...")), command=self._ask_size)
        menu.add_separator()
        menu.add_checkbutton(
            label=localise(Message("Marks (?)")), variable=self._marks, command=lambda: self.live.mouse("mt", 0, 0)
        )
        menu.add_separator()
        menu.add_command(label=localise(Message("Exit")), command=self.root.destroy)
        bar.add_cascade(label=localise(Message("Game")), menu=menu, underline=0)
        self.root.configure(menu=bar)
        self.root.bind("<F2>", lambda event: self._again())

    def _bind_mouse(self) -> None:
        # Before Tk 8.7, macOS calls the right button 2.
        swapped = self.root.tk.call("tk", "windowingsystem") == "aqua" and tk.TkVersion < 8.7
        for number, button in enumerate("lrm" if swapped else "lmr", 1):
            self.canvas.bind(f"<ButtonPress-{number}>", partial(self._on_button, button, True))
            self.canvas.bind(f"<ButtonRelease-{number}>", partial(self._on_button, button, False))
        self.canvas.bind("<Motion>", lambda event: self._refresh(event) if self._held else None)

    def _on_button(self, button: str, down: bool, event: "tk.Event[tk.Canvas]") -> None:
        (self._held.add if down else self._held.discard)(button)
        on_face = abs(event.x - self._width / 2) <= FACE / 2 and 0 <= event.y - _PANEL_TOP <= FACE
        if on_face and button == "l" and not down:
            return self._again()
        self.live.mouse(button + ("c" if down else "r"), *self._place(event))
        if guesses := self.live.replay.guesses:
            notice = Message("Move {number} was a guess, so this game will not count.", number=guesses[0].move)
            self.status.configure(text=localise(notice))
        self._refresh(event)
        return self.record() if self.live.game.over else None

    def _place(self, event: "tk.Event[tk.Canvas]") -> tuple[int, int]:
        return (event.y - BOARD_TOP) // CELL + 1, (event.x - self._left) // CELL + 1

    def _refresh(self, pointer: "tk.Event[tk.Canvas] | None" = None) -> None:
        game = self.live.game
        pressed = self._pressed(*self._place(pointer)) if pointer and not game.over else set()
        for row, looks in enumerate(game.rows(), 1):
            for col, shown in enumerate(looks, 1):
                if shown in "_?" and (row, col) in pressed:
                    shown = "0"
                elif shown in "_?" and game.outcome == "won":
                    shown = "F"
                if self._changed(tag := f"r{row}c{col}", shown):
                    look.cell(self._pen(tag, self._left + (col - 1) * CELL, BOARD_TOP + (row - 1) * CELL), shown)
        if self._changed("face", mood := "tense" if pressed else game.outcome):
            look.face(self._pen("face", (self._width - FACE) // 2, _PANEL_TOP - 1), mood)
        self._show_counters()

    def _pressed(self, row: int, col: int) -> set[tuple[int, int]]:
        """The cells that sink under the buttons that are held."""
        if "m" in self._held or {"l", "r"} <= self._held:
            return {(row + down, col + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
        return {(row, col)} if "l" in self._held else set()

    def _show_counters(self) -> None:
        right = self._width - MARGIN - 6 - COUNTER_WIDTH
        # As in Windows, the clock shows 1 from the first click.
        counters = ("mines", MARGIN + 6, self.live.mines_left), ("clock", right, math.ceil(self.live.seconds))
        for tag, x, number in counters:
            if self._changed(tag, number):
                look.counter(self._pen(tag, x, _PANEL_TOP), number)

    def _tick(self) -> None:
        self._show_counters()
        self.root.after(_TICK_MILLISECONDS, self._tick)

    def _changed(self, tag: str, state: object) -> bool:
        changed, self._shown[tag] = self._shown.get(tag) != state, state
        return changed

    def _pen(self, tag: str, x: int, y: int) -> Pen:
        return Pen(self.canvas, tag, x, y)

    def _again(self) -> None:
        self.start(self.live.deal.again())

    def _deal(self, shape: Shape, mines: int) -> None:
        self.start(Deal.seeded(shape, mines))

    def _ask_size(self) -> None:
        if size := _SizeDialog(self.root, self.live.deal).size_and_mines:
            self._deal(*size)


class _SizeDialog(simpledialog.Dialog):
    def __init__(self, parent: tk.Misc, deal: Deal) -> None:
        puzzle = deal.puzzle
        numbers = {
            Message("Rows"): puzzle.shape.rows,
            Message("Columns"): puzzle.shape.cols,
            Message("Mines"): puzzle.mines,
        }
        self._fields = {name: tk.StringVar(parent, str(number)) for name, number in numbers.items()}
        self.size_and_mines: tuple[Shape, int] | None = None
        super().__init__(parent, localise(Message("Custom field")))

    def body(self, master: tk.Frame) -> tk.Misc:
        for row, (name, field) in enumerate(self._fields.items()):
            tk.Label(master, text=f"{localise(name)}:").grid(row=row, column=0, sticky="w")
            tk.Entry(master, textvariable=field, width=6).grid(row=row, column=1)
        return master.grid_slaves(row=0, column=1)[0]

    def validate(self) -> bool:
        try:
            rows, cols, mines = (int(field.get()) for field in self._fields.values())
            problem = size_problem(rows, cols, mines)
        except ValueError:
            problem = Message("each must be a whole number")
        if problem:
            messagebox.showerror(localise(Message("Custom field")), f"{localise(problem).capitalize()}.", parent=self)
        else:
            self.size_and_mines = Shape(rows, cols), mines
        return not problem
