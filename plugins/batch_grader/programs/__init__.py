"""Finds, builds and runs a student's program. It knows no puzzle and no language, and judges nothing."""
