"""A work's programs: find one, build it, run it once in a way, and judge its answer."""
