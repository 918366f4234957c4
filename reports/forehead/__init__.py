"""The forehead hand in words: its tables, its advice and its explanations."""
