"""Named, written and learned habits: how they are read, and tabulated as locks."""
