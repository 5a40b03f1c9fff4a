"""`batch make`: a plugin's maker makes puzzles in the workers, and then the whole set is written, or none of it."""
