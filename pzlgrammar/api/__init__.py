"""The public functions. This is the only layer that knows all formats."""
