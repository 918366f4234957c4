"""Signals, standard streams and the import path. These load first, so they import nothing slow."""
