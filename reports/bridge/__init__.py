"""Reports on bridge deals."""
