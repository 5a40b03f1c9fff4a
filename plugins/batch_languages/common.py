"""What several languages share."""

from pathlib import Path

from batch import Message

SUPPORT = Path(__file__).parent / "support"
SLASH_COMMENTS = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"

BAD_INDEX = Message("an index is past the end of a list, an array or a string")
NO_VALUE = Message("a value that is not there was used; the input may have ended sooner than the program expects")
NOT_A_NUMBER = Message("the program expected a number, and got other text")
END_OF_INPUT = Message("the program went on reading after the end of its input")
DEEP_RECURSION = Message("a function calls itself too many times; look for recursion with no end")
NO_FILE = Message("the program opens a file that is not there")
DIVISION = Message("a number was divided by zero")

NO_LIBRARY = Message("it needs a library that is not installed")
NEEDS_WINDOWS = Message("it needs Windows")
NEEDS_SCREEN = Message("it opens a window")
TOO_NEW = Message("it may need a newer version of its language")
