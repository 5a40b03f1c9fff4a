"""`grade --programs`: what `batch._programs` runs is judged here, and becomes a class's marks."""
