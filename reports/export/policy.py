"""A solution's information sets as CSV, one to a row."""

from collections.abc import Iterator

from gametree.explicit.size import SizeLimit, most_situations
from reports.words import spaced
from solver.core.solution import Solution

POLICY_LIMIT = SizeLimit("a policy file", 20_000_000, most_situations, "situations", True)


def policy_lines(solution: Solution, merge_suits: bool = False) -> Iterator[str]:
    """No field holds users' text or a comma, so none needs quoting."""
    most = solution.rules.cards + 1
    columns = ["seat", "seen" if solution.rules.is_forehead else "hand", "bids", "played", "reach"]
    columns += ["reach_error"] * (not solution.certified) + ["twins"] * merge_suits
    columns += [f"{part}_{n + 1}" for n in range(most) for part in ("action", "chance")]
    yield ",".join(columns) + "\n"
    for row in solution.situations(merge_suits):
        seat, hand, bids, played, reach, policy = row
        error = "" if row.reach_error is None else f",{row.reach_error:.3g}"
        twins = f",{row.twins}" if merge_suits else ""
        chances = "".join([f",{action},{float(it):.12g}" for action, it in policy.items()])
        start = f"{seat},{hand},{spaced(bids)},{played},{float(reach):.12g}{error}{twins}"
        yield f"{start}{chances}{',,' * (most - len(policy))}\n"
