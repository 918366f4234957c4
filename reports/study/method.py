"""The last chapter: how the solutions were found, and the certificate of each."""

from collections.abc import Mapping, Sequence

from gametree.objective import POINTS
from reports.document import Heading
from reports.study.content import Bullets, Chapter, Formula, NamedTable, Part, table
from reports.study.opening import QUICK_NOTICE
from reports.study.phrases import consecutive, habits_name, trump_and_house_rules
from reports.study.sources import Sources
from reports.words import gap
from solver.core.solution import Solution

_METHODS: list[Part] = [
    Heading("How the hands are solved"),
    Bullets(
        [
            "The one-card hand, played for points, is solved seat by seat in exact fractions.",
            "The one-card hand played for margin or to win, and the two-card hand, are solved by "
            "counterfactual regret minimisation (CFR), which repeatedly shifts each choice towards "
            "whatever would have scored more. It runs over every deal of the deck. Nothing is "
            "sampled, and hands are merged only where they differ by a renaming of side suits.",
            "Five players with two cards start from CFR on sampled deals instead. That strategy is "
            "then measured over every deal, and improved if a seat can gain much. That takes "
            "long, so the study reads a summary of them, and the tables below leave them out.",
            "A habit fixes part of one seat's strategy. Everyone knows of it, and all the other "
            "choices are solved again.",
            "Larger hands and whole games are not solved. Their chapter samples a bot's play, and "
            "has standard errors in place of certificates.",
        ]
    ),
    Heading("What a certificate says"),
    "CFR need not converge when the scores do not add up to a constant, or with more than two "
    "players. So each finished strategy is measured: a best response is computed for every seat "
    "in the full game, with the others held fixed.",
    Formula(
        r"\text{a seat's gain} &= \text{the value of its best response} - \text{its value}"
        "\n"
        r"\text{NashConv} &= \text{the sum of the seats' gains}"
    ),
    "Both are in points per hand, and count only the choices that no habit fixes. NashConv is 0 "
    "just when the strategies are an equilibrium.",
    "NashConv weighs each situation by how often it arises, so by itself it would allow a blunder "
    "in a rare one. The certificate therefore also prices every bid on its own. A situation is a "
    "seat's cards and the bids before it, and it is on the path if the strategies can lead there.",
    Formula(
        r"\text{a situation's loss} &= \text{the value of its best bid} - \text{its value}"
        "\n"
        r"\text{worst loss} &= \text{the largest loss of any situation on the path}"
    ),
    "A loss is in points, given that the situation has arisen, and bids that a habit fixes are "
    "left out. So a worst loss of 0.03 means that however rare the cards and the earlier bids, "
    "no other bid would gain more than 0.03 points. With two cards the choices of a first card "
    "are priced likewise, and each counts once however rare it is. A solve meets its target only "
    "when NashConv, the worst loss and the share of costly cards are all small.",
    Heading("What it does not say"),
    Bullets(
        [
            "It bounds what a seat can gain alone. It does not cover two seats acting together.",
            "It does not make the values unique. A seat with nothing at stake can still help or "
            "hurt the others, so equilibria may differ in value by more than their NashConv.",
            "It does not cover situations off the path. After bids that never arise, the choice "
            "is a reply to an assumed slip.",
            "It limits how many choices of a card are costly, and not what the worst one loses.",
            "Except in the chapter on playing to win, each hand is solved alone, without regard to "
            "the standings in a whole game.",
        ]
    ),
]


def _is_exact_equilibrium(solution: Solution) -> bool:
    return solution.method == "exact" and solution.nash_conv == 0


def _exact_table(solutions: Sequence[Solution]) -> NamedTable:
    groups: dict[tuple[str, str], list[Solution]] = {}
    for solution in solutions:
        habits = ", ".join(sorted(lock.name for lock in solution.job.locks.values())) or "none"
        groups.setdefault((trump_and_house_rules(solution.rules), habits), []).append(solution)
    rows = []
    for settings, group in sorted(groups.items()):
        sizes = consecutive(solution.rules.players for solution in group)
        players = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in sizes)
        largest = max(each.nash_conv for each in group), max(each.worst_loss for each in group)
        rows.append([*settings, players, len(group), *map(gap, largest)])
    columns = ["Rules", "Habit", "Players", "Solutions", "Largest NashConv", "Worst loss"]
    note = "A habit counts once for each seat in which it was tried."
    title = "One card, solved in fractions"
    return table("certificates-exact", title, columns, rows, "lllrrr", note)


def _costly_cards(solution: Solution) -> str:
    losses = solution.card_losses
    return f"{1000 * losses.costly[1]:.2f}" if losses and losses.choices else "–"


def _row(key: object, solution: Solution) -> list[str]:
    rules = solution.rules
    settings = [trump_and_house_rules(rules)]
    settings += [] if solution.job.objective == POINTS else [f"for {solution.objective}"]
    settings += [habits_name(solution)] if solution.job.locks else []
    return [
        str(rules.cards),
        str(rules.players),
        key if isinstance(key, str) else ", ".join(settings),
        solution.method.upper(),
        gap(max(solution.certificate.free_gains)),
        gap(solution.nash_conv),
        gap(solution.worst_loss),
        _costly_cards(solution),
        f"{solution.target:g}{'' if solution.reached_target else ' (missed)'}",
    ]


def _numerical_table(used: Mapping[object, Solution]) -> NamedTable:
    ordered = sorted(used, key=lambda key: (used[key].rules.cards, used[key].rules.players))
    columns = ["Cards", "Players", "Game", "Method", "Largest gain", "NashConv", "Worst loss"]
    columns += ["Costly cards", "Target"]
    limits = (each.card_losses.costly[0] for each in used.values() if each.card_losses)
    note = "The target is for NashConv."
    if (limit := max(limits, default=None)) is not None:
        note += (
            " The column of costly cards says how many choices of a card, out of 1,000 on the "
            f"path, lose over {limit:g} points."
        )
    rows = [_row(key, used[key]) for key in ordered]
    return table("certificates", "Every other solution", columns, rows, "rrllrrrrr", note)


def _winning_table(solutions: Sequence[Solution]) -> NamedTable:
    rows = []
    for players in sorted({each.rules.players for each in solutions}):
        group = [each for each in solutions if each.rules.players == players]
        largest = max(each.nash_conv for each in group), max(each.worst_loss for each in group)
        rows.append([players, len(group), *map(gap, largest)])
    columns = ["Players", "Solutions", "Largest NashConv", "Worst loss"]
    note = "These figures are chances of winning, from 0 to 1."
    return table("certificates-winning", "One card, played to win", columns, rows, "rrrr", note)


def chapter(sources: Sources) -> Chapter:
    exact = list(filter(_is_exact_equilibrium, sources.used.values()))
    trained = {key: it for key, it in sources.used.items() if not _is_exact_equilibrium(it)}
    to_win = [each for each in trained.values() if each.job.objective.is_chance]
    rest = {key: it for key, it in trained.items() if not it.job.objective.is_chance}
    summary = (
        f"The study and its explorer use {len(sources.used)} solutions, of which {len(exact)} are "
        "exact equilibria."
    )
    summary += f" Another {len(to_win)} play to win the game." * bool(to_win)
    if rest:
        worst = max(solution.nash_conv for solution in rest.values())
        loss = max(solution.worst_loss for solution in rest.values())
        summary += (
            f" Among the rest, the largest NashConv is {gap(worst)}, and no bid on the path loses "
            f"more than {gap(loss)} points."
        )
    if missed := sum(not solution.reached_target for solution in trained.values()):
        summary += f" In all, {missed} stopped short of the target."
    parts = [*_METHODS, Heading("The certificates"), f"{summary} The appendix lists them all."]
    parts += [QUICK_NOTICE] if sources.quick else []
    tables = [_exact_table(exact)] if exact else []
    tables += [_numerical_table(rest)] if rest else []
    tables += [_winning_table(to_win)] if to_win else []
    return Chapter("method", "Method and accuracy", parts, appendix=tables)
