"""`make`: a plugin's maker makes puzzles in the workers, and the whole set is written, or none of it."""
