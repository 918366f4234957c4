"""Bridge with all four hands visible: best play, par, and simple policies measured against it."""
