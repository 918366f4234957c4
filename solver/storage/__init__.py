"""Solutions on disk: the file format, the cache and checkpoints."""
