"""The ways to solve a job, one to a folder, and the registry that lists them."""
