name: Crossword
validation: custom
