kind: minesweeper
board: ["*...", "....", "...*", "*..."]
moves: [open 1 4, flag 4 1, open 3 2, open 3 4]
