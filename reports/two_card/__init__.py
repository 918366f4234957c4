"""The tables of a two-card solution, certified or sampled."""
