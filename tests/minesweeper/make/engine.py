"""A beginner's engine, which shares no code with the product, and each mistake as a change to its source."""

SOURCE = """
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

def engine(text):
    lines = text.splitlines()
    rows, cols = map(int, lines[0].split())
    board = lines[1 : rows + 1]
    view = [["_"] * cols for _ in range(rows)]
    mines = "".join(board).count("*")
    state = {"over": False, "opened": 0}

    def around(r, c, steps=STEPS):
        return [(r + y, c + x) for y, x in steps if 0 <= r + y < rows and 0 <= c + x < cols]

    def wrapped(r, c):
        return [((r + y) % rows, (c + x) % cols) for y, x in STEPS]

    def negative(r, c):
        return [(r + y, c + x) for y, x in STEPS if r + y < rows and c + x < cols]

    def count(r, c):
        return sum(board[y][x] == "*" for y, x in around(r, c))

    def reveal(r, c):
        if view[r][c] != "_":
            return
        if board[r][c] == "*":
            view[r][c], state["over"] = "!", True
            return
        todo = [(r, c)]
        while todo:
            r, c = todo.pop()
            if view[r][c] == "_":
                view[r][c] = str(count(r, c))
                state["opened"] += 1
                if view[r][c] == "0":
                    todo += around(r, c)

    def chord(r, c):
        flags = sum(view[y][x] == "F" for y, x in around(r, c)[:])
        if view[r][c].isdigit() and flags == count(r, c):
            for y, x in around(r, c):
                reveal(y, x)

    for line in lines[rows + 2 :]:
        action, r, c = line.split()
        r, c = int(r) - 1, int(c) - 1
        if state["over"] or state["opened"] >= rows * cols - mines:
            break
        if action == "open":
            reveal(r, c)
        elif action == "chord":
            chord(r, c)
        elif action == "flag" and view[r][c] == "_":
            view[r][c] = "F"
        elif action == "unflag" and view[r][c] == "F":
            view[r][c] = "_"
    return "".join("".join(row) + "\\n" for row in view)
"""

FLOOD, COUNT = "todo += around(r, c)", '"*" for y, x in around(r, c)'
FLAGS, CHORD = "around(r, c)[:]", "for y, x in around(r, c):"
FLAG, UNFLAG = '"flag" and view[r][c] == "_"', '"unflag" and view[r][c] == "F"'
OPEN = '"open":\n            reveal(r, c)'
ALL_BUT = [f"around(r, c, STEPS[:{skipped}] + STEPS[{skipped + 1}:])" for skipped in range(8)]

MISTAKES = {
    "no flood": (FLOOD, "pass"),
    "a flood of one step": (FLOOD, "todo += around(r, c) * (state['opened'] == 1)"),
    "a flood with no diagonals": (FLOOD, "todo += around(r, c, [(0, 1), (1, 0), (0, -1), (-1, 0)])"),
    "zeros joined by sides only": (
        FLOOD,
        "todo += [(y, x) for y, x in around(r, c) if y == r or x == c or count(y, x)]",
    ),
    "a flood without its rim": (FLOOD, "todo += [cell for cell in around(r, c) if not count(*cell)]"),
    "a flood from a number": (
        FLOOD,
        FLOOD + "\n                else: todo += [n for n in around(r, c) if not count(*n)]",
    ),
    "a flood that wraps": (FLOOD, "todo += wrapped(r, c)"),
    "a flood at negative indexes": (FLOOD, "todo += [(y % rows, x % cols) for y, x in negative(r, c)]"),
    "a flood that overflows the stack": (FLOOD, "for cell in around(r, c): reveal(*cell)"),
    "a flood that opens flags": ('            if view[r][c] == "_":', '            if view[r][c] in "_F":'),
    "a flood that leaps flags": (
        FLOOD,
        "todo += [m for n in around(r, c) for m in (around(*n) if view[n[0]][n[1]] == 'F' and not count(*n) else [n])]",
    ),
    "a flood that resumes": (OPEN, OPEN + "\n            if view[r][c] == '0': chord(r, c)"),
    "counts that wrap": (COUNT, '"*" for y, x in wrapped(r, c)'),
    "counts at negative indexes": (COUNT, '"*" for y, x in negative(r, c)'),
    "no first row": ("0 <= r + y", "0 < r + y"),
    "no last column": ("c + x < cols]\n\n    def wrapped", "c + x < cols - 1]\n\n    def wrapped"),
    "a square board": ("0 <= c + x < cols", "0 <= c + x < min(rows, cols)"),
    "rows for columns": ("action, r, c =", "action, c, r ="),
    "counting from zero": ("int(r) - 1, int(c) - 1", "int(r), int(c)"),
    "one digit for a place": ("int(r) - 1, int(c) - 1", "int(r[0]) - 1, int(c[0]) - 1"),
    "a small array": ('[["_"] * cols', '[["_"] * min(cols, 50)'),
    "an open that ignores flags": (
        OPEN,
        '"open":\n            view[r][c] = view[r][c].replace("F", "_"); reveal(r, c)',
    ),
    "an open that chords": (OPEN, '"open":\n            chord(r, c); reveal(r, c)'),
    "a flagged mine that explodes": (OPEN, OPEN + "; state['over'] |= board[r][c] == '*'"),
    "a repeat that counts": (OPEN, '"open":\n            state["opened"] += view[r][c].isdigit(); reveal(r, c)'),
    "a flag that toggles": (FLAG, '"flag" and view[r][c] == "F": view[r][c] = "_"\n        elif action == ' + FLAG),
    "an unflag that toggles": (FLAG, '"unflag" and view[r][c] == "_" or action == ' + FLAG),
    "a flag on an open cell": (FLAG, '"flag"'),
    "an unflag that closes": (UNFLAG, '"unflag"'),
    "no unflag": (UNFLAG, "None"),
    "no flag before the first open": (FLAG, FLAG + " and state['opened']"),
    "no more flags than mines": (FLAG, FLAG + " and sum(row.count('F') for row in view) < mines"),
    "a win by flags": ('if state["over"] or', 'if state["over"] or sum(row.count("F") for row in view) == mines or'),
    "no chord": ('"chord":', "None:"),
    "a chord with at least the flags": ("flags == count", "flags >= count"),
    "a chord with at most the flags": ("flags == count", "flags <= count"),
    "a chord on a closed cell": ("view[r][c].isdigit() and", "view[r][c] != 'F' and"),
    "a chord on a flag": ("view[r][c].isdigit() and", "view[r][c] != '_' and"),
    "no chord on a zero": ("view[r][c].isdigit() and", "view[r][c] in '12345678' and"),
    "a chord that looks at the mines": ('== "F" for y', '== "F" and board[y][x] == "*" for y'),
    "a chord that does not flood": ("reveal(y, x)", "view[y][x] = view[y][x].replace('_', str(count(y, x)))"),
    "a chord that counts flags round the edge": (FLAGS, "wrapped(r, c)"),
    "a chord that opens round the edge": (CHORD, "for y, x in negative(r, c):"),
    **{f"a flood that misses step {n}": (FLOOD, f"todo += {steps}") for n, steps in enumerate(ALL_BUT)},
    **{f"a count that misses step {n}": (COUNT, f'"*" for y, x in {steps}') for n, steps in enumerate(ALL_BUT)},
    **{f"a chord that misses flag {n}": (FLAGS, steps) for n, steps in enumerate(ALL_BUT)},
    **{f"a chord that misses cell {n}": (CHORD, f"for y, x in {steps}:") for n, steps in enumerate(ALL_BUT)},
}


def engine(mistake=None):
    """A function from a program's input to its output, which is empty if it crashes."""
    old, new = MISTAKES[mistake] if mistake else ("STEPS = ", "STEPS = ")
    assert SOURCE.count(old) == 1
    names = {}
    exec(SOURCE.replace(old, new), names)

    def run(text):
        try:
            return names["engine"](text)
        except (IndexError, RecursionError):
            return ""

    return run
