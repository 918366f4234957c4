"""The whole tree of a small game, deal by deal, with no suit symmetry."""
