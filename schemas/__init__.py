"""The JSON Schemas of everything that puzzle-batch reads and writes."""
