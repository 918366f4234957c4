"""Scripts that each take one measurement in a fresh process, and write it to a JSON file."""
