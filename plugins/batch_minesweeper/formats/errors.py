"""What the readers say of a recording that they cannot read."""

from batch import Malformed, Message

_GET_AGAIN = Message("download the file again, or save it again from the program that recorded the game")

IN_HEADER = Message("in its header")
IN_EVENTS = Message("in its events")
IN_CHECKSUM = Message("in its checksum")
CHEAT_MODE = Message("the cheat mode")


def empty() -> Malformed:
    return Malformed(Message("the file is empty"), code="empty-file", help=_GET_AGAIN)


def truncated(where: Message) -> Malformed:
    return Malformed(Message("the file ends too soon, {where}", where=where), code="truncated", help=_GET_AGAIN)


def damaged(what: Message) -> Malformed:
    message = Message("the file is damaged, or is not what its extension says: {what}", what=what)
    return Malformed(message, help=_GET_AGAIN)


def unknown_event(code: int, offset: int) -> Malformed:
    return damaged(Message("byte {byte:,} starts an event of the unknown type {code}", byte=offset + 1, code=code))


def unknown_version(version: Message, known: Message) -> Malformed:
    return Malformed(
        Message("the file says that it is {version}", version=version),
        code="unsupported",
        help=Message("only {known} can be read; export the game as RAWVF, if its program can", known=known),
    )


def other_rules(setting: str, line: int | None = None) -> Malformed:
    return Malformed(
        Message("the game was played with {setting}, which changes the rules of play", setting=setting),
        code="unsupported",
        line=line,
        help=Message("only games under the classic rules can be replayed, however their mines were laid"),
    )
