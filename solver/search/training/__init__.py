"""Trains the instant policy by self-play: `make model`."""
