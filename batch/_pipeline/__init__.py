"""One file's way to its result: discover, read, validate, process. Nothing here writes."""
