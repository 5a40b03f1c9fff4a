"""The session, and what `run`, `check` and `convert` do with it. Nothing here parses a command line or prints."""
