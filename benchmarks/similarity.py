"""How long it takes to find the copies among programs of 300 lines, and how many are found, beside copydetect.

python benchmarks/similarity.py [LARGEST CLASS FOR COPYDETECT]

A program is a skeleton of 60 lines that all share, and 240 lines of the installed libraries that nobody else has. One
in fifty is a disguised copy; libraries also hold some copies of their own, which count as other pairs.
copydetect, if it is installed, is told the skeleton, and runs at its defaults.
"""

import ast
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from batch import Student
from batch_grader.marks.similarity import compare

sys.path.append(str(Path(__file__).parents[1]))
from tests.grading.similar.disguises import disguised

SIZES, SKELETON_LINES, OWN_LINES, COPY_EVERY = (125, 250, 500, 1000), 60, 240, 50

Pair = frozenset[str]


def pieces() -> Iterator[str]:
    """Whole functions, without their docstrings, up to the length of a student's own part."""
    lines: list[str] = []
    seen: set[str] = set()
    roots = dict.fromkeys(sysconfig.get_path(name) for name in ("stdlib", "purelib"))
    for path in (path for root in roots for path in sorted(Path(root).rglob("*.py")) if "test" not in str(path)):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.FunctionDef) and node.name not in seen and len(node.body) > 2:
                seen.add(node.name)  # libraries hold copies of each other
                node.body = node.body[bool(ast.get_docstring(node)) :]
                lines += ast.unparse(node).splitlines()
                if len(lines) >= OWN_LINES:
                    yield "\n".join(lines[:OWN_LINES]) + "\n"
                    lines = []


def write_class(size: int) -> tuple[str, dict[str, str], set[Pair]]:
    """The skeleton, each student's program, and the pairs that are copies."""
    first, *own = islice(pieces(), size + 1)
    skeleton = "".join(first.splitlines(keepends=True)[:SKELETON_LINES])
    copies = range(1, len(own), COPY_EVERY)
    for number in copies:
        own[number] = disguised("main.py", own[number - 1], number)
    programs = {f"s{number:04}": skeleton + text for number, text in enumerate(own)}
    return skeleton, programs, {frozenset([f"s{number - 1:04}", f"s{number:04}"]) for number in copies}


def ours(skeleton: str, programs: dict[str, str]) -> set[Pair]:
    students = [Student(name=name, answers=[], sources={"main.py": text}) for name, text in programs.items()]
    return {frozenset(pair.students) for pair in compare(students, [None] * len(students)).pairs}


def copydetect(skeleton: str, programs: dict[str, str]) -> set[Pair]:
    from copydetect import CopyDetector

    with tempfile.TemporaryDirectory() as given, tempfile.TemporaryDirectory() as sent:
        Path(given, "skeleton.py").write_text(skeleton, encoding="utf-8")
        for name, text in programs.items():
            Path(sent, f"{name}.py").write_text(text, encoding="utf-8")
        detector = CopyDetector(test_dirs=[sent], boilerplate_dirs=[given], silent=True)
        detector.run()
        return {frozenset(Path(file).stem for file in found[2:4]) for found in detector.get_copied_code_list()}


def main() -> None:
    largest_for_peer = int(sys.argv[1]) if sys.argv[1:] else max(SIZES)
    for size in SIZES:
        skeleton, programs, copies = write_class(size)
        print(f"{len(programs):,} programs, {len(copies)} copies")
        for find in [ours, copydetect] if find_spec("copydetect") and size <= largest_for_peer else [ours]:
            started = time.process_time()
            found = find(skeleton, programs)
            seconds, right = time.process_time() - started, len(found & copies)
            print(f"  {find.__name__:<12}{seconds:7.1f} s CPU, {right} copies found, {len(found) - right} other pairs")


if __name__ == "__main__":
    main()
