"""Estimates for hands beyond exact reach: sampled deals, played out by a learned policy."""
