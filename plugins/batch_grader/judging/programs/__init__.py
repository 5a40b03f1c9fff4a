"""`grade --programs`: a class's programs, from their sources to their verdicts."""
