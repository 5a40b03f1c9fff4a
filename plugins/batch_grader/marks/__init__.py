"""From verdicts to the gradebook: points, the teacher's decisions, feedback and similar work."""
