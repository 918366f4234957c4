"""The numbers behind a piece of advice, in a form that a reader can follow."""
