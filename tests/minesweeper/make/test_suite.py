from functools import cache
from random import Random

import pytest

from batch_minesweeper import plugin
from tests.helpers import assignment, game
from tests.hooks import answer_of, context, job_of
from tests.minesweeper.make.engine import MISTAKES, engine

(MAKER,) = plugin.batch_makers()
SEEDS = range(4)


@cache
def suite(seed):
    return {name: job_of(document) for name, document, _ in MAKER.suite(Random(seed), context())}


def fails(program, job):
    return plugin.batch_judge(job, answer_of(program(plugin.batch_feed(job).text))).status != "correct"


def smallest_failing(program, job):
    smaller = next((each for each in map(job_of, plugin.batch_shrink(job)) if fails(program, each)), None)
    return smallest_failing(program, smaller) if smaller else job


@pytest.mark.parametrize("seed", SEEDS)
def test_a_correct_engine_passes_every_test(seed):
    assert [name for name, job in suite(seed).items() if fails(engine(), job)] == []


@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_mistake_fails_a_test_whatever_the_seed(rounds, mistake):
    seeds = SEEDS[: rounds(len(SEEDS))]
    program = engine(mistake)
    small_first = {seed: sorted(suite(seed).values(), key=lambda job: job.puzzle.shape.rows) for seed in seeds}
    assert [seed for seed, jobs in small_first.items() if not any(fails(program, job) for job in jobs)] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_every_log_is_legal(seed):
    assert {plugin.batch_process(job).status for job in suite(seed).values()} == {"verified"}


def test_the_logs_keep_to_four_actions():
    actions = {move.action for job in suite(0).values() for move in job.puzzle.moves}
    assert actions == {"open", "flag", "unflag", "chord"}


def test_an_engine_that_opens_nothing_passes_no_test():
    def closed(text):
        rows, cols = map(int, text.split()[:2])
        return ("_" * cols + "\n") * rows

    assert [name for name, job in suite(0).items() if not fails(closed, job)] == []


def test_a_seed_gives_the_same_suite_again():
    assert list(MAKER.suite(Random(1), context())) == list(MAKER.suite(Random(1), context()))


@pytest.mark.parametrize(
    ("mistake", "test"),
    [
        ("a flood with no diagonals", "flood/across-corners"),
        ("a flood that opens flags", "flags/stop-a-flood"),
        ("counts that wrap", "numbers/at-the-edges"),
        ("no chord", "chord/opens-the-rest"),
    ],
)
def test_a_failed_log_shrinks_to_a_few_cells_and_moves(mistake, test):
    puzzle = smallest_failing(engine(mistake), suite(0)[test]).puzzle
    assert puzzle.shape.rows * puzzle.shape.cols <= 16
    assert len(puzzle.moves) <= 4


@pytest.mark.parametrize("hook", [plugin.batch_shrink, plugin.batch_disguise])
def test_every_log_that_is_made_from_a_log_is_legal(hook):
    jobs = [job for job in suite(0).values() if job.puzzle.shape.rows < 20]
    assert {plugin.batch_process(job_of(each)).status for job in jobs for each in hook(job)} == {"verified"}


def test_the_smallest_log_comes_first():
    sizes = [len(each["board"].replace("\n", "")) for each in plugin.batch_shrink(suite(0)["ending/win"])]
    assert sizes == sorted(sizes)


def test_a_disguised_log_opens_as_many_cells():
    job = suite(0)["flood/two-openings"]
    opened = {plugin.batch_process(job_of(each)).details["opened"] for each in plugin.batch_disguise(job)}
    assert opened == {plugin.batch_process(job).details["opened"]}


def test_a_disguise_is_not_just_the_board_mirrored():
    board = ["*.......", "........", "..*...**", ".*..*..."]
    mirrored = "".join(f"{row[::-1]}\n" for row in board)
    assert mirrored not in [each["board"] for each in plugin.batch_disguise(job_of(game(board, "open 1 2")))]


def test_an_assignment_is_not_cut_down():
    assert plugin.batch_shrink(job_of(assignment(["..*"]))) is None
