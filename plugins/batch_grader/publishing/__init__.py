"""`batch publish` writes the handout, which is what students get, from the puzzles and their `batch.yaml`."""
