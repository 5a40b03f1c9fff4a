kind: minesweeper
title: With a start and no moves, the board is played by logic alone
level: beginner
seed: 7
start: [5, 5]
no_guess: true
