kind: minesweeper
title: The mines are laid from the seed, after the first open
level: beginner
seed: 8
moves: |
  open 5 5
claim: {outcome: unfinished}
