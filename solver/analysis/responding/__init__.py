"""The answer to habits at any table: certified where that can be done, and else estimated."""
