"""Cutthroat."""
