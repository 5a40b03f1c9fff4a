"""`batch play`: Minesweeper in a window. Only `window` and `look` need Tk."""
