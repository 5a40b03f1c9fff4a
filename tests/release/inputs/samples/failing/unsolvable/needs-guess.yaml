kind: minesweeper
board: |
  ...*
  ....
start: [1, 1]
