"""Starts a process under limits and isolation. It knows no grading."""
