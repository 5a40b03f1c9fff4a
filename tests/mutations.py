"""Seeded damage for the fuzz tests, and the size of property tests."""

from random import Random

from hypothesis import settings

TROUBLE = [
    b"\0",
    b"\xff",
    b"\n",
    b" ",
    b"#",
    b"-",
    b":",
    b"[",
    b"{",
    b'"',
    b"'",
    b"*",
    b"&",
    b"!",
    b"\\",
    b"9" * 12,
]


def examples(count):
    """Settings for so many examples with --slow, where the usual number is 100, and for the usual share without it."""
    return settings(max_examples=count * settings().max_examples // 100)


def mutations(data, count, seed):
    """Copies of the data that are cut, or have bytes flipped, inserted or removed."""
    random = Random(seed)
    for _ in range(count):
        copy = bytearray(data)
        for _ in range(random.choice([1, 1, 2, 5])):
            # Headers are short and decide much, so half of the damage goes to the start.
            at = random.randrange(max(1, min(len(copy), random.choice([64, len(data)]))))
            match random.choice(["cut", "flip", "flip", "insert", "insert", "remove"]):
                case "cut":
                    del copy[at:]
                case "flip" if copy:
                    copy[at] ^= 1 << random.randrange(8)
                case "insert":
                    copy[at:at] = random.choice([*TROUBLE, random.randbytes(3)])
                case "remove":
                    del copy[at : at + random.randint(1, 8)]
        yield bytes(copy)
