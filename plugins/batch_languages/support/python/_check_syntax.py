"""Reports the first syntax error of a file, in the way of a compiler."""

import sys

try:
    with open(sys.argv[1], "rb") as source:
        compile(source.read(), sys.argv[1], "exec")
except SyntaxError as error:
    sys.exit(f"{sys.argv[1]}:{error.lineno or 1}: error: {type(error).__name__}: {error.msg}")
