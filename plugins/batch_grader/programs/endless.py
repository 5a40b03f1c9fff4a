"""Makes the output of a program that does not end short enough to judge."""

_LINES_OF_REPEATS = 300  # more than the rows of an answer, which may all have been printed before
_WHOLE_BYTES, _SEARCHED_BYTES = 16 << 10, 1 << 20


def abridged(output: bytes) -> bytes:
    """Cuts out the middle of the stretch in which an output only repeats earlier lines.

    An endless menu prints megabytes, which would take far longer to judge than to print, with the same verdict.
    """
    if len(output) <= _WHOLE_BYTES:
        return output
    head = output[:_SEARCHED_BYTES].rstrip(bytes(range(0x80, 0x100)))  # so as not to end inside a letter
    shapes = head.translate(None, b"0123456789").split(b"\n")  # a prompt may count: "Word 731:"
    last_new = shapes.index(next(reversed(dict.fromkeys(shapes[:-1] or shapes))))
    start = b"\n".join(head.split(b"\n")[: last_new + _LINES_OF_REPEATS])
    end = b"\n".join(output[-_WHOLE_BYTES:].split(b"\n")[1:][-_LINES_OF_REPEATS:])
    return output if len(start) + len(end) >= len(output) else start + b"\n...\n" + end
