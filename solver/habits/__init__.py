"""Compiles habits, however they are given, into the locks that solvers read."""
