"""Gets a verdict on every answer of a class, from files or from programs."""
