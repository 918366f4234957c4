"""How to show a solution: documents, and the formats that they print in."""
