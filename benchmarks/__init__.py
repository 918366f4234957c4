"""Time to a certified target, for Cutthroat and its peers. Run it with `make bench`."""
