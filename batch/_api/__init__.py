"""The records that the driver and its plugins pass to each other. `batch` exports the public ones."""
