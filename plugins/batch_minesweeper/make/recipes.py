"""The moves of each test for engines. A recipe raises `Unsuitable` where the board lacks what it needs."""

from collections.abc import Collection
from itertools import product

from batch_minesweeper.board import MINE
from batch_minesweeper.game import CLOSED
from batch_minesweeper.make.script import Script, require


def open_a_number(script: Script) -> None:
    """A number opens alone, even beside a zero."""
    script.play("open", script.pick(lambda cell: script.number(cell) and _touches_zero(script, cell)))


def show_every_number(script: Script) -> None:
    require(set(script.board.numbers) >= set(range(1, MINE)))
    script.play("open", *script.shuffled([cell for cell in script.shape.cells() if 0 < script.number(cell) < MINE]))


def open_along_the_edges(script: Script) -> None:
    """Each edge has a mine, and a safe cell facing one on the opposite edge, which must not count it."""
    shape, mines = script.shape, script.board.mines
    pairs = [
        [(shape.cell(1, col), shape.cell(shape.rows, col)) for col in range(1, shape.cols + 1)],
        [(shape.cell(row, 1), shape.cell(row, shape.cols)) for row in range(1, shape.rows + 1)],
    ]
    for facing in pairs:
        require({(True, False), (False, True)} <= {(one in mines, other in mines) for one, other in facing[1:-1]})
    script.play("open", *script.closed_safe(cell for cell in shape.cells() if len(script.around(cell)) < 8))


def open_the_corners(script: Script) -> None:
    require(script.board.mines.isdisjoint(_corners(script)))
    script.play("open", *_corners(script))


def flood_both_ways(script: Script) -> None:
    script.play("open", script.pick(lambda cell: [script.number(near) for near in script.around(cell)] == [0, 0]))
    require(not script.game.over)


def open_two_openings(script: Script) -> None:
    for _ in range(2):
        _open_zero(script)
    require(not script.game.over)


def flood_across_corners(script: Script) -> None:
    """Some zeros can be reached only from corner to corner."""
    middle = script.shape.cell(script.shape.rows // 2 + 1, script.shape.cols // 2 + 1)
    require(script.number(middle) == 0)
    stride = script.shape.cols + 2
    require(_zeros(script, middle, (-stride, -1, 1, stride)) != _zeros(script, middle, script.shape.around))
    script.play("open", middle)


def flood_from_the_middle(script: Script) -> None:
    script.play("open", script.pick(lambda cell: _is_zero_in_row(script, cell, script.shape.rows // 2 + 1)))


def flood_the_first_corner(script: Script) -> None:
    script.play("open", _corners(script)[0])


def flood_the_last_corner(script: Script) -> None:
    script.play("open", _corners(script)[-1])


def open_flagged_cells(script: Script) -> None:
    """The last open shows that the flagged mine did not end the game."""
    _open_number(script)
    flagged = [script.pick(script.number), script.pick(lambda cell: not script.number(cell)), min(script.board.mines)]
    script.play("flag", *flagged)
    script.play("open", *flagged)
    _open_number(script)


def flood_against_flags(script: Script) -> None:
    """A wall of flags, set before the first open, has zeros in it and behind it."""
    shape = script.shape
    middle = shape.cols // 2 + 1
    require(all(abs(shape.place(mine)[1] - middle) > 2 for mine in script.board.mines))
    script.play("flag", *(shape.cell(row, middle) for row in range(1, shape.rows + 1)))
    script.play("open", shape.cell(1, middle - 1))


def lift_a_flag_in_an_opening(script: Script) -> None:
    """Neither lifting the flag nor opening the zero again resumes the flood."""
    zero, flagged = _flood_around_a_flag(script)
    script.play("unflag", flagged)
    script.play("open", zero)


def open_after_unflag(script: Script) -> None:
    """A cell whose flag was lifted opens like any other, by itself and in a flood."""
    zero = script.pick(lambda cell: not script.number(cell))
    cells = [script.around(zero)[0], script.pick(lambda cell: not _touches_zero(script, cell))]
    script.play("flag", *cells)
    script.play("unflag", *cells)
    script.play("open", cells[1], zero)


def repeat_flag_and_unflag(script: Script) -> None:
    _open_number(script)
    twice = script.pick(script.number)
    script.play("flag", twice, twice)
    never = script.pick(script.number)
    script.play("unflag", never)
    script.play("open", twice, never)


def flag_open_cells(script: Script) -> None:
    """An open cell keeps its number, and does not count as a flag in a chord."""
    cell = _open_number(script, least_safe=4)
    flagged, unflagged = _two_numbers_around(script, cell)
    script.play("open", flagged, unflagged)
    script.play("flag", flagged, *script.mines_around(cell))
    script.play("chord", cell)
    script.play("unflag", unflagged)


def flag_more_than_the_mines(script: Script) -> None:
    _open_number(script)
    for _ in range(len(script.board.mines) + 2):
        script.play("flag", script.pick(script.number))
    script.play("open", *(cell for action, cell in script.moves[-2:]))


def chord_all_round(script: Script) -> None:
    """Between them the chords open a cell, and count a flag, in each of the eight directions."""
    opened, counted = set(), set()
    # No two of them share a neighbour, so none can make up for another.
    places = product(range(2, script.shape.rows, 3), range(2, script.shape.cols, 3))
    for cell in script.closed_safe(script.shape.cell(*place) for place in places):
        if own := [near for near in script.closed_safe(script.around(cell)) if not _touches_zero(script, near)]:
            opened |= {near - cell for near in own}
            counted |= {mine - cell for mine in script.mines_around(cell)}
            script.play("open", cell)
            _chord_rightly(script, cell)
    require(len(opened) == len(counted) == 8)


def chord_into_an_opening(script: Script) -> None:
    cell = script.pick(lambda cell: script.number(cell) and _touches_zero(script, cell))
    script.play("open", cell)
    _chord_rightly(script, cell)
    require(script.game.opened > 9)


def chord_with_too_few(script: Script) -> None:
    """With no flag, with one too few, and with one too few again after a flag was lifted."""
    cell = script.pick(lambda cell: script.number(cell) == 2 and len(script.around(cell)) == 8)
    one, other = script.mines_around(cell)
    for action, place in [("open", cell), ("chord", cell), ("flag", one), ("flag", one), ("chord", cell)]:
        script.play(action, place)
    for action, place in [("flag", other), ("unflag", one), ("chord", cell)]:
        script.play(action, place)
    _open_number(script)


def chord_with_too_many(script: Script) -> None:
    """All the mines are flagged, so an engine that looks at the mines, or asks for "at least", opens cells."""
    cell = _open_number(script, least_safe=4)
    script.play("flag", *script.mines_around(cell), script.closed_safe(script.around(cell))[0])
    script.play("chord", cell)


def chord_closed_cells(script: Script) -> None:
    """A closed zero, a closed number with its mines flagged, and the same number under a flag."""
    _open_number(script)
    script.play("chord", script.pick(lambda cell: not script.number(cell)))
    cell = script.pick(lambda cell: script.number(cell) and len(script.closed_safe(script.around(cell))) > 3)
    _chord_rightly(script, cell)
    script.play("flag", cell)
    script.play("chord", cell)


def chord_a_zero(script: Script) -> None:
    zero, flagged = _flood_around_a_flag(script)
    script.play("unflag", flagged)
    script.play("chord", zero)


def chord_in_the_corners(script: Script) -> None:
    """The second corner has flags on the opposite edges, which are not its neighbours."""
    first, *_, last = _corners(script)
    require(all(script.number(corner) in (1, 2) for corner in (first, last)))
    script.play("open", first, last)
    _chord_rightly(script, last)
    script.play("flag", *(cell for cell in _corners(script)[1:3] if script.game.view[cell] == CLOSED))
    require(script.closed_safe(script.around(first)))
    _chord_rightly(script, first)


def open_a_satisfied_number(script: Script) -> None:
    cell = _open_number(script, least_safe=4)
    script.play("flag", *script.mines_around(cell))
    script.play("open", cell)


def chord_with_a_wrong_flag(script: Script) -> None:
    """The mine comes last in reading order, so an engine that stops at it has opened the others by then."""
    cell = script.pick(lambda cell: script.mines_around(cell) == [cell + script.shape.around[-1]])
    script.play("open", cell)
    script.play("flag", script.around(cell)[0])
    script.play("chord", cell)


def lose(script: Script) -> None:
    _open_zero(script)
    script.play("open", script.shuffled(sorted(script.board.mines))[0])


def win(script: Script) -> None:
    _open_zero(script)
    while not script.game.over:
        script.play("open", script.pick(lambda cell: True))


def flag_every_mine(script: Script) -> None:
    _open_number(script)
    script.play("flag", *sorted(script.board.mines))
    _open_number(script)


def open_one_cell_again(script: Script) -> None:
    """An engine that counts each open as a new cell thinks that the game is won, and misses the last."""
    cell = _open_number(script)
    script.play("open", *[cell] * (script.shape.rows * script.shape.cols))
    _open_number(script)


def _open_number(script: Script, least_safe: int = 0) -> int:
    cell = script.pick(lambda cell: script.number(cell) and len(script.closed_safe(script.around(cell))) >= least_safe)
    script.play("open", cell)
    return cell


def _open_zero(script: Script) -> None:
    script.play("open", script.pick(lambda cell: not script.number(cell)))


def _chord_rightly(script: Script, cell: int) -> None:
    script.play("flag", *(mine for mine in script.mines_around(cell) if script.game.view[mine] == CLOSED))
    script.play("chord", cell)


def _flood_around_a_flag(script: Script) -> tuple[int, int]:
    """The zero that was opened, and the flagged cell beside it."""
    zero = script.pick(lambda cell: not script.number(cell))
    flagged = script.shuffled(script.around(zero))[0]
    script.play("flag", flagged)
    script.play("open", zero)
    return zero, flagged


def _two_numbers_around(script: Script, cell: int) -> list[int]:
    numbers = [near for near in script.closed_safe(script.around(cell)) if script.number(near)]
    require(len(numbers) >= 2)
    return numbers[:2]


def _touches_zero(script: Script, cell: int) -> bool:
    return any(script.number(near) == 0 for near in [cell, *script.around(cell)])


def _is_zero_in_row(script: Script, cell: int, row: int) -> bool:
    return script.number(cell) == 0 and script.shape.place(cell)[0] == row


def _corners(script: Script) -> list[int]:
    shape = script.shape
    return [shape.cell(row, col) for row in (1, shape.rows) for col in (1, shape.cols)]


def _zeros(script: Script, start: int, offsets: Collection[int]) -> set[int]:
    """The zeros that are joined to the start by steps of these offsets."""
    reached = [start]
    for cell in reached:
        reached += [near for step in offsets if script.number(near := cell + step) == 0 and near not in reached]
    return set(reached)
