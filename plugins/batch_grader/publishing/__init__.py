"""`batch publish`: what the students get, from the puzzles and the `batch.yaml` that grade them."""
