tour: [crosswords/first.txt, minesweeper/won.yaml]

# The files under failing/ are there to show their error reports, so failing is what they should do.
expect:
  "failing/unsolvable/*": unsolvable
  "failing/rejected/*": rejected
  "failing/malformed/*": malformed
