"""Minesweeper: the game, its logic, a window and recorded games. No name here is public."""
