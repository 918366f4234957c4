"""The range grid, which the web app and the study's page share.

`layout.py` says where each hand goes, and `grid.js` and `grid.css` draw it.
"""

from pathlib import Path

FOLDER = Path(__file__).parent

# For the words in a solution's verdict, which stands below each grid.
TERMS = {
    "Equilibrium": "A strategy for every seat, such that no seat gains by changing its own alone.",
    "NashConv": (
        "The distance from an equilibrium. Take the most that each seat could gain in a hand by "
        "changing its own strategy, and add these up. It is 0 for an exact equilibrium."
    ),
    "CFR": (
        "Counterfactual regret minimisation, a way to find a strategy. The computer plays against "
        "itself many times, and shifts each choice towards whatever would have scored more."
    ),
}
