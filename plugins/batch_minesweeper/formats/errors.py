"""What the readers say of a recording that they cannot read."""

from batch import Malformed

_GET_AGAIN = "download the file again, or save it again from the program that recorded the game"


def empty() -> Malformed:
    return Malformed("the file is empty", code="empty-file", help=_GET_AGAIN)


def truncated(where: str) -> Malformed:
    return Malformed(f"the file ends too soon, {where}", code="truncated", help=_GET_AGAIN)


def damaged(what: str) -> Malformed:
    return Malformed(f"the file is damaged, or is not what its extension says: {what}", help=_GET_AGAIN)


def unknown_event(code: int, offset: int) -> Malformed:
    return damaged(f"byte {offset + 1:,} starts an event of the unknown type {code}")


def unknown_version(version: str, known: str) -> Malformed:
    return Malformed(
        f"the file says that it is {version}",
        code="unsupported",
        help=f"only {known} can be read; export the game as RAWVF, if its program can",
    )


def other_rules(setting: str, line: int | None = None) -> Malformed:
    return Malformed(
        f"the game was played with {setting}, which changes the rules of play",
        code="unsupported",
        line=line,
        help="only games under the classic rules can be replayed, however their mines were laid",
    )
