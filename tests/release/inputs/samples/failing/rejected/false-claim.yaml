kind: minesweeper
board: |
  ...*
  ....
moves:
  - open 1 1
  - flag 1 4
claim:
  outcome: won
