kind: minesweeper
board: [".....", ".....", "..*..", ".....", "*...*"]
moves: [flag 3 3, open 1 1, unflag 3 3, open 5 2]
