import struct
from itertools import pairwise
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from batch_minesweeper.formats.path import path_length

COORDINATES = st.integers(0, 520) | st.sampled_from([255, 256, 479, 480, 32767, 32768, 32769, 65535])


@given(st.lists(st.tuples(COORDINATES, COORDINATES), max_size=12))
def test_the_length_is_the_sum_of_the_steps_between_points_on_the_board(points):
    within = [(x, y) for x, y in points if x < 480 and y < 256]
    packed = b"".join(struct.pack(">HH", *point) for point in points)
    assert path_length(packed, 480, 256) == pytest.approx(sum(dist(*step) for step in pairwise(within)))


def test_no_step_is_lost_in_a_very_long_way():
    there_and_back = struct.pack(">6H", 0, 0, 480, 256, 3, 4)
    assert path_length(there_and_back * 50_000, 480, 256) == 5 * 99_999
