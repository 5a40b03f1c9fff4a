"""One answer to one puzzle: how it is read, and what its kind says of it."""
