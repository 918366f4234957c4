"""The two-card solve with its play spread over dask workers."""
