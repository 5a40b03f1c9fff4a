"""puzzle-batch and Qxw side by side, as whole processes, with every fill checked.

    python benchmarks/crossword.py CORPUS [--parts PART...] [--grids NAME...] [--dictionary FILE] [--transpose]
                                          [--other BATCH]

CORPUS holds `grids/15.01.txt` to `grids/23.10.txt` and `words/english.dict`. Times are CPU seconds of the
process and its workers, start-up included. Memory is the peak of the largest of them. Needs Linux.

`grids` and `fill-in` need Qxw. `small` repeats the grids with a short list: `--small FILE`, or 45,000 of the words,
drawn at random. `scored` and `best` use the scores of `--dictionary`, or draw one from 1 to 99 for each word.

`reading`, `decided` and `level` compare with `--other`, the `batch` of another installation, if that is given.
`reading` and `decided` fill grids from a made-up setter's list of 300,000 scored words, of which `--min-score 50` drops
half. `level` fills hard grids from the words with equal scores. `refill` takes three words out of made grids.
"""

import argparse
import json
import math
import os
import re
import shutil
import statistics
import string
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from batch_crossword.checker import faults
from batch_crossword.grid import BLOCK, FREE, Grid
from batch_crossword.puzzle import Crossword, WordList
from batch_crossword.words import Alphabet

PARTS = ("grids", "small", "scored", "best", "fill-in", "memory", "reading", "decided", "level", "refill")
GRIDS = [f"{side}.{number:02}" for side in (15, 19, 21, 23) for number in range(1, 11)]
QXW_ALPHABET = string.ascii_uppercase + string.digits
QXW_STATUSES = {0: "solved", 4: "unsolvable"}
SMALL_DICTIONARY = 45_000
LARGE_DICTIONARY = 300_000
# A setter's list has abbreviations, names and phrases, and so more short and long entries than a spelling list has.
SETTERS_LENGTHS = {
    3: 2_500,
    4: 8_000,
    5: 16_000,
    6: 26_000,
    7: 36_000,
    8: 40_000,
    9: 40_000,
    10: 36_000,
    11: 30_000,
    12: 24_000,
    13: 18_000,
    14: 13_000,
    15: 10_500,
}
HARD_GRIDS = ["15.04", "15.06", "15.10", "19.03", "21.01", "21.04", "21.10", "23.03", "23.04", "23.08"]
HALF = "--min-score=50"
BATCH = [sys.executable, "-m", "batch"]
ROUNDS = 3
MADE_GRIDS = 5
# A process is charged with the peak memory of the one that starts it, so a small one does that.
LAUNCHER = """
import resource, subprocess, sys
try:
    with open("stdout", "wb") as output:
        code = subprocess.call(sys.argv[2:], stdout=output, stderr=subprocess.DEVNULL, timeout=float(sys.argv[1]))
except subprocess.TimeoutExpired:
    code = -1
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(code, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
# Debian puts Qxw among the games, which are not on every PATH.
QXW = shutil.which("qxw") or "/usr/games/qxw"


@dataclass(frozen=True)
class Trial:
    status: str
    seconds: float
    megabytes: float
    fill: Sequence[str] = ()

    @property
    def decided(self) -> bool:
        return self.status in ("solved", "unsolvable")

    def __str__(self) -> str:
        return f"{self.status:>12}{self.seconds:7.2f}"


class Bench:
    """Runs both programs on one list of words, in a scratch folder."""

    def __init__(self, folder: Path, limit: float, words: Sequence[str], scores: Mapping[str, float]) -> None:
        self.folder, self.limit, self.scores = folder, limit, scores
        self.counts = Counter(words)
        self.listing = "".join(f"{word};{scores[word]:g}\n" if scores else f"{word}\n" for word in words)
        (folder / "words.dict").write_text(self.listing, encoding="utf-8")
        # Qxw's own alphabet is Latin letters and digits, so any other letter borrows a spare one of those.
        letters = set("".join(words))
        spare = [char for char in QXW_ALPHABET if char not in letters]
        self.borrowed = dict(zip(sorted(letters - set(QXW_ALPHABET)), spare, strict=False))
        if len(letters) > len(QXW_ALPHABET):
            sys.exit(f"the words have {len(letters)} different letters, which is too many for Qxw")
        (folder / "qxw.dict").write_text("".join(f"{word}\n" for word in words).translate(str.maketrans(self.borrowed)))
        # An installed package has its bytecode. A checkout may not, so one untimed run compiles it.
        self.env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        self.ours([FREE * len(words[0])])

    def ours(self, rows: Sequence[str], *flags: str, batch: Sequence[str] = BATCH) -> Trial:
        repeats = max(self.counts.values()) > 1
        words = {"words": self.listing} if repeats else {"dictionary": "words.dict"}
        (self.folder / "puzzle.json").write_text(json.dumps({"kind": "crossword", "grid": rows} | words))
        command = [*batch, "run", "puzzle.json", "--jobs", "1", *flags]
        code, seconds, megabytes = self._run([*command, "--timeout", str(self.limit)], self.limit + 60)
        if code < 0:
            sys.exit("puzzle-batch did not end a minute after its time-out")
        (result,) = json.loads((self.folder / "batch-out/results.json").read_bytes())["results"]
        shutil.rmtree(self.folder / "batch-out")
        if result["status"] == "solved" and not self._obeys_rules(rows, result["details"]["grid"]):
            return Trial("wrong fill", seconds, megabytes)
        return Trial(result["status"], seconds, megabytes, result["details"].get("grid", ()))

    def made(self, seed: int, theme: Sequence[str], *flags: str) -> dict[str, Any]:
        """The document of a new 15×15, which is left in `made.json`."""
        (self.folder / "theme.txt").write_text("\n".join(theme), encoding="utf-8")
        how = ["--american", "--dictionary=words.dict", "--theme=theme.txt", f"--seed={seed}", "--out=set", *flags]
        for command in (["make", "crossword", *how], ["convert", "set/crossword1.yaml", "made.json", "--force"]):
            if self._run([*BATCH, *command], 120)[0]:
                sys.exit(f"`batch {command[0]}` failed for the theme {theme}")
        shutil.rmtree(self.folder / "set")
        return dict(json.loads((self.folder / "made.json").read_bytes()))

    def refilled(self, unwanted: Sequence[str], *flags: str) -> Trial:
        how = ["--dictionary=words.dict", f"--without={','.join(unwanted)}", f"--timeout={self.limit}", *flags]
        code, seconds, megabytes = self._run([*BATCH, "refill", "made.json", "new.json", "--force", *how], 120)
        if code:
            return Trial("no fill", seconds, megabytes)
        new = json.loads((self.folder / "new.json").read_bytes())
        entries = Grid.from_rows(new["grid"]).entries("".join(new["solution"]))
        if not self._obeys_rules(new["grid"], new["solution"]) or set(entries) & set(unwanted):
            sys.exit(f"a wrong fill without {unwanted}")
        return Trial("solved", seconds, megabytes, new["solution"])

    def theirs(self, rows: Sequence[str]) -> Trial:
        grid = Grid.from_rows(rows)
        # Qxw cannot allow a word as often as it is listed: only once, or without limit.
        unique = int(max(self.counts.values()) == 1)
        deck = [".DICTIONARY 1 qxw.dict", ".RANDOM 0", f".UNIQUE {unique}"]
        deck += [" ".join(f"c{at}" for at in slot.cells) for slot in grid.slots]
        (self.folder / "puzzle.qxd").write_text("\n".join(deck) + "\n")
        code, seconds, megabytes = self._run([QXW, "-b", "puzzle.qxd"], self.limit)
        status = QXW_STATUSES.get(code, "timeout" if code < 0 else f"exit {code}")
        fill = self._qxw_fill(grid) if status == "solved" else []
        if fill and not self._obeys_rules(rows, fill):
            return Trial("wrong fill", seconds, megabytes)
        return Trial(status, seconds, megabytes, fill)

    def mean_score(self, rows: Sequence[str], trial: Trial) -> str:
        if not trial.fill:
            return trial.status
        scores = [self.scores[slot.read("".join(trial.fill))] for slot in Grid.from_rows(rows).slots]
        return f"{statistics.mean(scores):.1f}"

    def _qxw_fill(self, grid: Grid) -> list[str]:
        cells = list(grid.cells)
        returned = {spare: letter for letter, spare in self.borrowed.items()}
        for number, word in re.findall(r"^W(\d+) (\S+)", (self.folder / "stdout").read_text(), re.MULTILINE):
            for at, char in zip(grid.slots[int(number)].cells, word, strict=True):
                cells[at] = returned.get(char, char)
        return grid.rows("".join(cells))

    def _obeys_rules(self, rows: Sequence[str], fill: Sequence[str]) -> bool:
        puzzle = Crossword(grid=Grid.from_rows(rows), words=WordList(self.counts), listed={})
        return not any(faults(puzzle, fill))

    def _run(self, command: Sequence[str], limit: float) -> tuple[int, float, float]:
        """The exit code, the CPU seconds and the peak megabytes."""
        launch = [sys.executable, "-c", LAUNCHER, str(limit), *command]
        code, seconds, kilobytes = subprocess.check_output(launch, cwd=self.folder, env=self.env).split()
        return int(code), float(seconds), int(kilobytes) / 1024


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="puzzle-batch and Qxw side by side, as whole processes.")
    parser.add_argument("corpus", type=Path, help="a folder with grids/ and words/english.dict")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="what to run (default: all)")
    parser.add_argument("--grids", nargs="+", metavar="NAME", help="such as 15.01 (default: those of each part)")
    parser.add_argument("--small", type=Path, help="a short word list, in UTF-8")
    parser.add_argument("--dictionary", type=Path, help="another word list, in UTF-8")
    parser.add_argument("--transpose", action="store_true", help="swap the rows and columns of each grid")
    parser.add_argument("--other", type=os.path.abspath, metavar="BATCH", help="the `batch` to compare with")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each run (default: 10)")
    arguments = parser.parse_args()
    if {"grids", "fill-in"} & set(arguments.parts) and not Path(QXW).exists():
        parser.error("qxw is not installed")
    return arguments


def main() -> None:
    arguments = read_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        parts = Parts(arguments, Path(scratch))
        for name in arguments.parts:
            getattr(parts, name.replace("-", "_"))()


class Parts:
    """A method for each of `PARTS`."""

    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        self._arguments, self._scratch = arguments, scratch
        self._dictionary = arguments.dictionary or arguments.corpus / "words/english.dict"
        self._words = list(read_words(self._dictionary))

    def grids(self) -> None:
        compare_on_grids(self._bench(self._words), self._patterns(GRIDS))

    def small(self) -> None:
        few = list(read_words(self._arguments.small)) if self._arguments.small else thinned(self._words)
        decide_grids(self._bench(few), self._patterns(GRIDS))

    def scored(self) -> None:
        plain, scored = self._bench(self._words), self._bench(self._words, read_scores(self._dictionary))
        compare_with_plain(plain, scored, self._patterns(HARD_GRIDS))

    def best(self) -> None:
        compare_scores(self._bench(self._words, read_scores(self._dictionary)), self._patterns(GRIDS[:10]))

    def fill_in(self) -> None:
        rows = [(row + BLOCK) * 4 for row in [*self._pattern("23.06"), BLOCK * 23]] * 4
        compare_on_fill_in(self._bench(random_entries(rows)), rows)

    def memory(self) -> None:
        measure_memory(self._bench(enlarged(self._words)), self._patterns(["15.01", "23.10"]))

    def reading(self) -> None:
        compare_with_other(self._setters, self._patterns(GRIDS[:10]), self._arguments.other, ROUNDS, HALF)

    def decided(self) -> None:
        compare_with_other(self._setters, self._patterns(GRIDS), self._arguments.other, 1, HALF)

    def level(self) -> None:
        bench = self._bench(self._words, dict.fromkeys(self._words, 50))
        compare_with_other(bench, self._patterns(HARD_GRIDS), self._arguments.other, 1)

    def refill(self) -> None:
        measure_refill(self._setters, self._words)
        measure_refill(self._setters, self._words, HALF)

    @cached_property
    def _setters(self) -> Bench:
        scores = random_scores(setters_words(self._words))
        return self._bench(list(scores), scores)

    def _bench(self, words: Sequence[str], scores: Mapping[str, float] | None = None) -> Bench:
        return Bench(Path(tempfile.mkdtemp(dir=self._scratch)), self._arguments.limit, words, scores or {})

    def _patterns(self, usual: Sequence[str]) -> dict[str, list[str]]:
        return {name: self._pattern(name) for name in self._arguments.grids or usual}

    def _pattern(self, name: str) -> list[str]:
        rows = (self._arguments.corpus / "grids" / f"{name}.txt").read_text().split()
        return ["".join(column) for column in zip(*rows, strict=True)] if self._arguments.transpose else rows


def compare_on_grids(bench: Bench, patterns: dict[str, list[str]]) -> None:
    print(f"{'CPU seconds':<12}{'puzzle-batch':>19}{'Qxw':>19}{'ratio':>8}")
    pairs = []
    for name, rows in patterns.items():
        ours, theirs = bench.ours(rows), bench.theirs(rows)
        both = ours.decided and theirs.decided
        if both and ours.status != theirs.status:
            sys.exit(f"the programs disagree on {name}: {ours.status} and {theirs.status}")
        ratio = f"{ours.seconds / theirs.seconds:8.2f}" if both else ""
        print(f"{name:<12}{ours}{theirs}{ratio}", flush=True)
        pairs.append((ours, theirs))
    totals = [
        f"{sum(trial.decided for trial in trials):>4} decided{sum(trial.seconds for trial in trials):7.1f}"
        for trials in zip(*pairs, strict=True)
    ]
    print(f"{'all':<12}{''.join(totals)}")
    if times := [(ours.seconds, theirs.seconds) for ours, theirs in pairs if ours.decided and theirs.decided]:
        mean = statistics.geometric_mean(ours / theirs for ours, theirs in times)
        total = sum(ours for ours, _ in times) / sum(theirs for _, theirs in times)
        print(f"on the {len(times)} grids that both decide, the ratios have a geometric mean of {mean:.2f},")
        print(f"and the ratio of the totals is {total:.2f}\n")


def decide_grids(bench: Bench, patterns: dict[str, list[str]]) -> None:
    print(f"puzzle-batch with {len(bench.counts):,} words, in CPU seconds")
    decided = 0
    for name, rows in patterns.items():
        trial = bench.ours(rows)
        decided += trial.decided
        print(f"{name:<12}{trial}", flush=True)
    print(f"{decided} of {len(patterns)} decided\n")


def compare_with_plain(plain: Bench, scored: Bench, patterns: dict[str, list[str]]) -> None:
    print(f"{'CPU seconds':<12}{'plain list':>19}{'scored list':>19}{'ratio':>8}{'mean score':>12}")
    for name, rows in patterns.items():
        one, other = plain.ours(rows), scored.ours(rows)
        ratio, mean = other.seconds / one.seconds, scored.mean_score(rows, other)
        print(f"{name:<12}{one}{other}{ratio:8.2f}{mean:>12}", flush=True)
    print()


def compare_scores(bench: Bench, patterns: dict[str, list[str]]) -> None:
    print(f"{'mean score':<12}{'first fill':>12}{'cut list':>12}{'--best':>12}{'cut at':>12}")
    for name, rows in patterns.items():
        first = bench.ours(rows)
        cut, of_cut = highest_cut(bench, rows, first)
        means = "".join(f"{bench.mean_score(rows, each):>12}" for each in (first, of_cut, bench.ours(rows, "--best")))
        print(f"{name:<12}{means}{cut:12g}", flush=True)
    print()


def highest_cut(bench: Bench, rows: Sequence[str], uncut: Trial) -> tuple[float, Trial]:
    """The highest --min-score that fills, as a setter finds it by halving. Each try has the whole time limit."""
    cuts = sorted(set(bench.scores.values()))
    fills, fails, best = 0, len(cuts), uncut
    while fails - fills > 1:
        middle = (fills + fails) // 2
        if (trial := bench.ours(rows, f"--min-score={cuts[middle]}")).fill:
            fills, best = middle, trial
        else:
            fails = middle
    return cuts[fills], best


def compare_on_fill_in(bench: Bench, rows: Sequence[str]) -> None:
    print(f"{len(rows)}x{len(rows[0])} fill-in of random digits, in CPU seconds")
    print(f"{'puzzle-batch':<12}{bench.ours(rows)}")
    print(f"{'Qxw':<12}{bench.theirs(rows)}\n")


def measure_memory(bench: Bench, patterns: dict[str, list[str]]) -> None:
    print(f"puzzle-batch with {len(bench.counts):,} words: CPU seconds and peak memory")
    for name, rows in patterns.items():
        trial = bench.ours(rows)
        print(f"{name:<12}{trial}{trial.megabytes:7.0f} MB")


def compare_with_other(
    bench: Bench, patterns: dict[str, list[str]], other: str | None, rounds: int, *flags: str
) -> None:
    """The two take turns, and each figure is that of the median run."""
    sides = [BATCH, [other]] if other else [BATCH]
    bench.ours([FREE * 3], batch=sides[-1])  # compiles it
    print(f"{len(bench.counts):,} words {' '.join(flags)}: CPU seconds and memory, here and then in the other")
    table = []
    for name, rows in patterns.items():
        turns = [[bench.ours(rows, *flags, batch=side) for side in sides] for _ in range(rounds)]
        table.append([sorted(runs, key=lambda run: run.seconds)[rounds // 2] for runs in zip(*turns, strict=True)])
        print(f"{name:<12}", *(f"{trial}{trial.megabytes:5.0f} MB" for trial in table[-1]), flush=True)
    for side, trials in zip(("here", "other"), zip(*table, strict=True), strict=False):
        seconds, megabytes = statistics.median(each.seconds for each in trials), max(each.megabytes for each in trials)
        decided = sum(each.decided for each in trials)
        print(f"{side:<12}{decided} of {len(trials)} decided, median {seconds:.2f} s, at most {megabytes:.0f} MB")
    if other:
        ratios = [here.seconds / there.seconds for here, there in table if here.decided and there.decided]
        lost = [name for name, (here, there) in zip(patterns, table, strict=True) if there.decided and not here.decided]
        print(f"median ratio {statistics.median(ratios or [math.nan]):.2f}; lost: {', '.join(lost) or 'none'}\n")


def measure_refill(bench: Bench, real_words: Sequence[str], *flags: str) -> None:
    """A setter takes out the words with the lowest scores, or short ones, or any. A failure counts as keeping none."""
    long = [word for word in real_words if len(word) == 10 and bench.scores[word] >= 50]
    results: dict[str, list[tuple[float, float]]] = {"poorest": [], "short": [], "any": []}
    for seed in range(MADE_GRIDS):
        random = Random(seed)
        made = bench.made(seed, random.sample(long, 2), *flags)
        grid, words = Grid.from_rows(made["grid"]), [word.upper() for word in made["words"]]
        choices = {
            "poorest": sorted(words, key=bench.scores.__getitem__)[:3],
            "short": random.sample([word for word in words if len(word) <= 4], 3),
            "any": random.sample(words, 3),
        }
        for choice, unwanted in choices.items():
            trial = bench.refilled(unwanted, *flags)
            kept = sum(map(str.__eq__, grid.entries("".join(made["solution"])), grid.entries("".join(trial.fill))))
            results[choice].append((trial.seconds, kept / len(grid.slots)))
    print(f"three words out of {MADE_GRIDS} made grids, {len(bench.counts):,} words {' '.join(flags)}")
    results["all"] = [pair for pairs in results.values() for pair in pairs]
    for choice, pairs in results.items():
        seconds, shares = zip(*pairs, strict=True)
        medians = f"median {statistics.median(seconds):.2f} s CPU, {statistics.median(shares):.1%} kept"
        print(f"{choice:<12}{medians}; at worst {max(seconds):.2f} s, {min(shares):.1%}", flush=True)
    print()


def read_words(path: Path) -> dict[str, str]:
    """Each word, with what follows its semicolon."""
    lines = (line.partition(";") for line in path.read_text(encoding="utf-8-sig").split("\n"))
    return {word: score for typed, _, score in lines if (word := Alphabet().word(typed)).isalnum()}


def read_scores(path: Path) -> dict[str, float]:
    random = Random(1)
    return {word: float(score or random.randrange(1, 100)) for word, score in read_words(path).items()}


def random_scores(words: Sequence[str]) -> dict[str, float]:
    random = Random(1)
    return {word: random.randrange(1, 100) for word in words}


def thinned(words: Sequence[str]) -> list[str]:
    return sorted(Random(1).sample(words, min(len(words), SMALL_DICTIONARY)))


def random_entries(rows: Sequence[str]) -> list[str]:
    """The entries of the grid filled with random digits, shuffled."""
    grid, random = Grid.from_rows(rows), Random(1)
    fill = "".join(cell if cell == BLOCK else random.choice(string.digits) for cell in grid.cells)
    return random.sample([slot.read(fill) for slot in grid.slots], len(grid.slots))


def enlarged(words: Sequence[str]) -> list[str]:
    """The words, and made-up ones that join the start of one to the end of another."""
    random, found = Random(1), dict.fromkeys(words)
    while len(found) < LARGE_DICTIONARY:
        first, second = random.choices(words, k=2)
        found[first[: len(first) // 2 + 1] + second[len(second) // 2 :]] = None
    return sorted(found)


def setters_words(words: Sequence[str]) -> list[str]:
    """The words, and made-up ones up to `SETTERS_LENGTHS`. Each is the start of one word and the end of another."""
    random = Random(1)
    by_length = {length: {word for word in words if len(word) == length} for length in SETTERS_LENGTHS}
    for length, found in by_length.items():
        while len(found) < SETTERS_LENGTHS[length]:
            (first, second), cut = random.choices(words, k=2), random.randrange(1, length)
            if len(word := first[:cut] + second[cut - length :]) == length:
                found.add(word)
    return sorted(word for found in by_length.values() for word in found)


if __name__ == "__main__":
    main()
