"""Tables for a spreadsheet, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from batch._api.diagnostic import printable

_FORMULA = re.compile(r"""(?:^|[,;])(?=[ "]*[-=+@＝＋－＠])""")


def csv_table(rows: Iterable[Sequence[object]], delimiter: str = ",") -> Iterator[str]:
    """The chunks of a CSV file that Excel opens as it is meant, for `Output.write`."""
    yield "\ufeff"  # without the mark, Excel reads the file in the local code page
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter).writerow(_cell(value, delimiter) for value in row)
        yield line.getvalue()


def _cell(value: object, delimiter: str) -> str:
    if value is None or isinstance(value, list | dict):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        number = f"{value:.6f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)
        # Where Excel splits on semicolons, it reads 1.5 as the first of May.
        return number.replace(".", ",") if delimiter == ";" else number
    # Opened with the other delimiter, the text after a comma or a semicolon begins a cell too.
    return _FORMULA.sub(r"\g<0>'", printable(str(value)))
