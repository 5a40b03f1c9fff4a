"""Finds the programs in a work, builds one, runs it in a way, and judges its answer."""
