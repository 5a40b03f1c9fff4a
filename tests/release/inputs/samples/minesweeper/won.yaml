kind: minesweeper
title: A won game, with times and true claims
board: |
  ....*
  .....
  .....
  *..*.
moves:
  - open 1 1 0.0
  - flag 4 1 1.2
  - chord 3 1 1.6
  - open 4 3 2.4
  - open 2 5 3.1
  - open 3 5 3.5
  - open 4 5 4.0
claim: {outcome: won, time: 4.0}
