"""A deal played by greedy defenders, card by card."""

from collections.abc import Collection

from gametree.bridge.deals import SEAT_NAMES, SEATS
from gametree.bridge.settings import Setup
from gametree.cards import spell
from reports.bridge import boards
from reports.bridge.boards import Section
from reports.document import Block, Cell, Record, Table
from reports.words import counted, listed
from solver.bridge.questions import Defended


def moves_table(defended: Defended) -> Table:
    opening, rows = defended.moves[0].before, []
    for place, move in enumerate(defended.moves):
        before = move.before
        ending = defended.moves[place - len(before.trick) + len(SEATS) - 1]
        wins = ending.before.play(ending.card).leader == before.seat
        better = spell(defended.better.get(place, []))
        rows.append(
            [
                Cell("" if before.trick else str(before.tricks_over + 1)),
                Cell(SEAT_NAMES[before.seat]),
                Cell(f"{move.card}{' *' * wins}"),
                Cell(move.rule),
                Cell(str(opening.tricks_of(opening.leader, move.ns_tricks))),
                Cell(f"{move.lost}; best was {better}", 2) if move.lost else Cell(""),
            ]
        )
    note = (
        "A star marks the winner of a trick. The outlook is how many tricks the defence takes in "
        "all, if everyone plays best after this card."
    )
    columns = ["Trick", "Seat", "Card", "Rule", "Outlook", "Tricks thrown away"]
    return Table("The play", columns, rows, "rlllrl", note)


def defence_section(setup: Setup, seats: Collection[int], defended: Defended) -> Section:
    opening, final = defended.moves[0].before, defended.moves[-1].ns_tricks
    taken, due = (opening.tricks_of(opening.leader, n) for n in (final, defended.best_ns_tricks))
    by_defence, by_declarer = (
        sum(move.lost for move in defended.moves if move.before.seat % 2 == side % 2)
        for side in (opening.leader, opening.leader + 1)
    )
    names = listed([SEAT_NAMES[seat] for seat in sorted(seats)])
    blocks: list[Block] = [
        f"{boards.opening_words(setup, opening)} {names} defend{'s' * (len(seats) == 1)} greedily.",
        f"The defence takes {counted(taken, 'trick')}. With best play by both sides it would take "
        f"{due}. The defenders throw away {by_defence or 'none'}, and the declarer's side "
        f"{by_declarer or 'none'}." + boards.result_words(setup, opening, final),
        moves_table(defended),
    ]
    plays: list[Record] = [
        {
            "trick": move.before.tricks_over + 1,
            "seat": SEATS[move.before.seat],
            "card": str(move.card),
            "rule": move.rule,
            "ns_tricks": move.ns_tricks,
            "lost": move.lost,
            "better": spell(defended.better.get(place, [])),
        }
        for place, move in enumerate(defended.moves)
    ]
    inputs = boards.opening_data(opening)
    data = inputs | {
        "greedy": [SEATS[seat] for seat in sorted(seats)],
        "ns_tricks": final,
        "best_ns_tricks": defended.best_ns_tricks,
        "ns_score": boards.ns_score(setup, opening, final),
        "defence_tricks": taken,
        "best_defence_tricks": due,
        "lost_by_defence": by_defence,
        "lost_by_declarer": by_declarer,
        "plays": [play | {"better": str(play["better"]).split()} for play in plays],
    }
    return Section(blocks, [inputs | play for play in plays], data)
