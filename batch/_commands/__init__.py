"""What each command does with a session. Nothing here parses a command line or prints."""
