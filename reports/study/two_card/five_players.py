"""The chapter's section on five players, from the kept summary of their solves."""

from collections.abc import Mapping

import numpy as np

from gametree.rules import Rules
from reports.document import Heading
from reports.study.content import Section, table
from reports.study.phrases import TRUMP_LABELS, between, gain_bound, rough
from reports.study.two_card.heat_maps import Bidding, bids_figure
from reports.words import points, share
from solver.analysis.five_players import Summary


def _rows(rules: Rules, found: Summary) -> list[list[object]]:
    return [
        [
            TRUMP_LABELS[rules.trump].capitalize(),
            seat + 1,
            points(value),
            f"{found.gains[seat]:.4f}",
            *map(share, [*found.bid_rates[seat], found.made[seat]]),
        ]
        for seat, value in enumerate(found.values)
    ]


def five_players_section(games: Mapping[Rules, Summary]) -> Section:
    """`games` has trump and then no trump."""
    most = max(max(found.gains) for found in games.values())
    behind = between((max(found.values) - found.values[-1] for found in games.values()), rough)
    worst = max(found.worst_loss for found in games.values())
    columns = ["Game", "Seat", "Points", "Could gain", "Bids 0", "Bids 1", "Bids 2", "Makes it"]
    rows = [row for rules, found in games.items() for row in _rows(rules, found)]
    note = "Seat 5 is the dealer. The last four columns are shares of all hands."
    firsts = (Bidding(rules, (), np.array(found.first_bids)) for rules, found in games.items())
    return Section(
        [
            Heading("Five players"),
            f"With five players, the dealer is {behind} points a hand behind the best seat. These "
            "figures are exact for a strategy against which no seat can gain more than "
            f"{gain_bound(most)} points a hand. The appendix gives seat 1's bid for every hand.",
            table(
                "two-card-five", "Five players with two cards", columns, rows, "l" + "r" * 7, note
            ),
            "That strategy is simpler than those for the smaller tables. A seat's choice of a card "
            "depends on its hand, the bids, the suit led and the card that is winning, and hardly "
            "at all on the cards that are losing. It is also less careful after very rare bids, "
            f"where its worst bid loses {rough(worst)} points.",
        ],
        [bids_figure(*firsts)],
    )
