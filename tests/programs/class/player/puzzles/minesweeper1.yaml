kind: minesweeper
board: |
  .....
  ..*..
  .....
  ....*
  ...*.
start: [5, 1]
no_guess: true
