"""The compiled part of the estimator. It checks no bounds and allocates nothing."""
