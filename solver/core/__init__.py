"""The questions and answers that every layer shares, with no algorithm."""
