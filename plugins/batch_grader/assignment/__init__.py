"""What the teacher has set: the flags, `batch.yaml` and the puzzles."""
