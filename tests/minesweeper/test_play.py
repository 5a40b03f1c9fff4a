import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from batch_minesweeper.board import Shape
from batch_minesweeper.play.live import Deal, LiveGame
from tests.helpers import BATCH, assignment

TASK = assignment([".*.*.", ".....", "....."], start=[3, 3], no_guess=True)


@pytest.fixture(scope="module")
def display():
    pytest.importorskip("tkinter", reason="this Python has no Tk")
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb and xdotool are not installed")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1024x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def window(display):
    import tkinter

    from batch_minesweeper.play.window import Window

    root = tkinter.Tk(display)
    made = Window(root, Deal.seeded(Shape(9, 9), 10, seed=3), recorder=None)
    root.update()
    yield made
    root.destroy()


def pixel(row, col, left=16):
    return left + 24 * col - 12, 80 + 24 * row - 12


def press(window, row, col, *events):
    x, y = pixel(row, col)
    for event in events:
        window.canvas.event_generate(f"<{event}>", x=x, y=y)


def drawn(window, tag):
    return [window.canvas.itemcget(item, "fill") for item in window.canvas.find_withtag(tag)]


def test_the_clock_waits_for_the_first_open():
    live = LiveGame(Deal.seeded(Shape(9, 9), 10, seed=3))
    live.mouse("rc", 1, 1)
    live.mouse("rr", 1, 1)
    assert (live.seconds, live.mines_left) == (0, 9)
    live.mouse("lc", 5, 5)
    live.mouse("lr", 5, 5)
    assert live.log()["moves"] == "flag 1 1 0.000\nopen 5 5 0.000\n"


@pytest.mark.parametrize(
    "chord",
    [("ButtonPress-2", "ButtonRelease-2"), ("ButtonPress-1", "ButtonPress-3", "ButtonRelease-3", "ButtonRelease-1")],
)
@pytest.mark.slow
def test_a_chord_beside_a_wrong_flag_shows_the_loss(window, chord):
    press(window, 5, 5, "ButtonPress-1", "ButtonRelease-1")
    game = window.live.game
    number = next(
        cell
        for cell in game.showing(ord("1"))
        if sum(game.view[cell + offset] == ord("_") for offset in game.shape.around) > 1
    )
    near = [number + offset for offset in game.shape.around if game.view[number + offset] == ord("_")]
    row, col = game.shape.place(next(cell for cell in near if cell not in game.board.mines))
    press(window, row, col, "ButtonPress-3", "ButtonRelease-3")
    press(window, *game.shape.place(number), *chord)
    assert (game.outcome, game.rows()[row - 1][col - 1]) == ("lost", "X")
    assert {"black", "#ff0000"} <= set(drawn(window, f"r{row}c{col}"))


@pytest.mark.slow
def test_the_menu_deals_each_level(window):
    for label, shape in [("Expert", Shape(16, 30)), ("Intermediate", Shape(16, 16)), ("Beginner", Shape(9, 9))]:
        window.menu.invoke(label)
        assert window.live.game.shape == shape
        assert drawn(window, f"r{shape.rows}c{shape.cols}")


@pytest.mark.slow
def test_the_menu_deals_a_custom_size(window):
    def answer():
        (dialog,) = (child for child in window.root.winfo_children() if child.winfo_class() == "Toplevel")
        dialog._fields["Rows"].set("4")
        dialog.ok()

    window.root.after(200, answer)
    window.menu.invoke("Custom...")
    assert window.live.game.shape == Shape(4, 9)


@pytest.mark.slow
def test_a_game_played_with_the_mouse_is_verified_and_graded(cli, display):
    cli.write({"puzzles/task.json": TASK})
    env = os.environ | {"DISPLAY": display}
    command = [*BATCH, "play", "puzzles/task.json", "--record", "work/task.json"]

    def xdotool(*arguments):
        done = subprocess.run(["xdotool", *map(str, arguments)], env=env, capture_output=True, text=True, timeout=30)
        return done.stdout

    with subprocess.Popen(command, cwd=cli.folder, env=env, stdout=subprocess.PIPE, text=True) as player:
        try:
            name = xdotool("search", "--sync", "--onlyvisible", "--name", "Minesweeper").split()[-1]
            time.sleep(0.5)
            height = int(xdotool("getwindowgeometry", "--shell", name).split("HEIGHT=")[1].split()[0])
            menu = height - (80 + 3 * 24 + 16) - 22  # what the canvas and the status line leave
            lose, face, win = [pixel(1, 2, 52)], [(112, 40)], [pixel(1, col, 52) for col in (3, 1, 5)]
            for x, y in lose + face + win:
                xdotool("mousemove", "--window", name, x, y + menu, "click", 1)
            cli.wait_for(lambda: (cli.folder / "work/task-1.json").exists() and "won" in cli.read("work/task.json"))
        finally:
            player.terminate()
    assert json.loads(cli.read("work/task-1.json"))["claim"]["outcome"] == "lost"
    assert cli("run", "work").returncode == 0
    assert cli("grade", "puzzles", "work", "--single").returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
def test_without_a_display_it_says_what_to_do(cli):
    done = cli("play", env={"DISPLAY": ""})
    assert (done.returncode, "no window" in done.stderr, "help" in done.stderr) == (2, True, True)


def test_without_tk_it_says_what_to_install(cli):
    cli.write({"tkinter.py": "raise ImportError"})
    assert "python3-tk" in cli("play").stderr


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["expret"], 'did you mean "expert"'),
        (["--rows", "3"], "together"),
        (["--rows", "3", "--cols", "3", "--mines", "9"], "0 to 8 mines"),
        (["--record", "task.json"], "exists already"),
        (["--record", "game.txt"], "cannot hold"),
        (["task.json", "--seed", "1"], "its own mines"),
    ],
)
def test_wrong_usage_is_refused_before_the_window_opens(cli, arguments, says):
    cli.write({"task.json": TASK})
    done = cli("play", *arguments)
    assert (done.returncode, says in done.stderr) == (2, True)
