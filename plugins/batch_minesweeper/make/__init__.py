"""Makes assignments, tests for engines, and small examples of a log that an engine fails."""
