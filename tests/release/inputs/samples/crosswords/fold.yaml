kind: crossword
title: Ё и Е считаются одной буквой
grid: |
  ____
  _###
  _###
words: [ёлка, ель]
fold: {Ё: Е}
