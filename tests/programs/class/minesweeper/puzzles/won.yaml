kind: minesweeper
board: ["....*", ".....", "*....", "...*."]
moves: [open 1 1, flag 1 5, open 2 5, open 3 2, open 3 3, open 3 4, open 3 5, open 4 1, open 4 2, open 4 3, open 4 5]
