"""The whole tree of a small game: node by node to export it, and as arrays to solve it."""
