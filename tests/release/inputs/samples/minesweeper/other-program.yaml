kind: minesweeper
title: A log that counts from 0, puts x first, and has decimal commas
board: |
  ...*
  ....
origin: 0
order: xy
moves: |
  open 0 0 0,5
  toggle 3 0 1,25
  open 3 1 2,0
claim: {outcome: won}
