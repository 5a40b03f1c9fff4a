kind: crossword
title: Words from a file, the best scores first
grid: |
  ____
  _##_
  _##_
  ____
dictionary: animals.dict
