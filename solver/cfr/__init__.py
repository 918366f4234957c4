"""Counterfactual regret minimisation: the tree of bids, the updates and the training loop."""
