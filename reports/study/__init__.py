"""The study: chapters computed from the solvers, and the files that they are written to."""
