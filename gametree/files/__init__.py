"""Reads and writes users' text: any file's bytes, spreadsheets' rows, and rules files."""
