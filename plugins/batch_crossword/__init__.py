"""Crosswords: the grid, the search, the checker and the file formats. No name here is public."""
