"""Numbers worked out from solutions and samples, for reports to put into words."""
