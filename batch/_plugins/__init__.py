"""Finds and loads plugins, and keeps track of which one is being called."""
