"""Grades any policy: what each seat earns, and what its best reply would add."""
