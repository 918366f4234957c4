"""Certified solutions of the forehead hand."""
