kind: crossword
grid:
  - ___
  - #_#
words: [sun, up]
