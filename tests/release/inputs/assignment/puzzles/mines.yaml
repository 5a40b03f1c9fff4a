kind: minesweeper
title: Win without guessing
points: 2
board: |
  .*.*.
  .....
  .....
start: [3, 3]
no_guess: true
