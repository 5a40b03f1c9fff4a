"""Everything that the driver writes: the output folder, its journal, and the terminal."""
