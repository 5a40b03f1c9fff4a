"""Choices that rest on `Random.random` alone, the one method that Python promises never to change."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


def one_of(random: Random, items: Sequence[T]) -> T:
    return items[int(random.random() * len(items))]


def some_of(random: Random, items: Iterable[T], count: int) -> list[T]:
    """So many different items, in a random order."""
    pool = list(items)
    for index in range(count):
        other = index + int(random.random() * (len(pool) - index))
        pool[index], pool[other] = pool[other], pool[index]
    return pool[:count]
