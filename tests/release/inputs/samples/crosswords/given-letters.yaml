kind: crossword
title: A given letter makes the solution unique
grid: |
  p____
  _#_#_
  _____
words: [piano, pet, ant, owe, title, spare]
unique: true
