"""The rows of the benchmark, in the order they run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import partial
from itertools import product
from typing import Any

from benchmarks import bridge, grading, people, winning
from benchmarks.explore import measure_positions
from benchmarks.games import FULL_DECK_RANKS, PEER_GAMES, Game
from benchmarks.measurement import Measurement
from benchmarks.ours import Ours
from benchmarks.peers import PEERS, Peer, measure_peer
from benchmarks.sampled import NearEquilibrium, measure_sampled
from benchmarks.scaling import measure_scaling
from benchmarks.strength import (
    RIVAL,
    SIMULATIONS,
    Points,
    measure_adviser,
    measure_against_openspiel,
    measure_against_tree_search,
    measure_duel,
)
from benchmarks.targets import (
    FasterThanBaseline,
    FasterThanPeers,
    FractionOf,
    SameAndNearly,
    SameButFaster,
    Target,
    Within,
)

_FULL_DECK_TARGETS = {2: Within(2), 3: Within(3.1), 4: Within(41.5, memory=833 * 10**6)}
_SHORT_RUNS = 3  # of a command that takes seconds
_START_UP_RUNS = 9
_THREAD_RANKS = 9
_SWEEP, _WIN_SWEEP = 1000, 200  # games
_SCALING_RANKS = 4, 5, 6, 7
_THREE_CARD_GAMES = {
    "2": (Game(2, 4, 3, cards=3), "S"),
    "no-trump-2": (Game(2, 4, 3, cards=3), "NT"),
    "3": (Game(3, 3, 3, cards=3), "S"),
}
_HOUSE_GAMES = {
    "dealer-leads": (Game(3, 3, 4), {"first_lead": "dealer"}),
    "highest-bid-leads": (Game(3, 3, 4), {"first_lead": "highest-bid"}),
    "all-at-once": (Game(4, cards=1), {"bidding": "together"}),
}
_DUELS = {  # whether strangers sit in, and the deals by hand size
    "duel": (False, {3: 700, 5: 2400, 10: 2600}),
    "duel-strangers": (True, {5: 1400}),
}
_TREE_SEARCHES = {3: (500, 4200), 5: (800, 3200), 10: (200, 1400)}  # deals, and runs for a choice
_OPENSPIEL_DEALS = {5: 100}
_FORECAST_GAMES: dict[str, dict[str, Any]] = {
    "4-players": {"players": 4},
    "7-players": {"players": 7},
    "oh-hell": {"players": 3, "source": "oh-hell", "hand_sizes": "7..1"},
}


@dataclass(frozen=True)
class Case:
    name: str
    title: str
    measure: Callable[[Ours], Measurement]
    target: Target | None = None
    needs: tuple[str, ...] = ()  # earlier rows that it is compared with, or starts from
    peer: Peer | None = None
    is_slow: bool = False


def all_cases(peer_cap: float, ranks: int = FULL_DECK_RANKS) -> list[Case]:
    """With fewer `ranks` the large games shrink, and their targets no longer apply."""
    large = [
        *_whole_commands(ranks),
        *_from_the_cache(ranks),
        *_explore(ranks),
        *_threads(ranks),
        *_cluster(ranks),
        *_five_players(ranks),
        *_sampled(ranks),
    ]
    if ranks < FULL_DECK_RANKS:
        large = [
            replace(case, target=None) if isinstance(case.target, Within) else case
            for case in large
        ]
    against_peers = [case for game in PEER_GAMES for case in _against_peers(game, peer_cap)]
    title = f"{_SWEEP:,} small two-card games, of which none may stall"
    sweep = Case("stalls", title, partial(Ours.stalls, games=_SWEEP), is_slow=True)
    others = (
        *_winning(ranks),
        *_estimates(ranks),
        *_contests(),
        *_people(),
        *_bridge(),
        *_first_runs(),
    )
    return [*against_peers, *_one_card(), *large, sweep, *others, *_grades(ranks)]


def select(cases: Sequence[Case], patterns: Sequence[str], quick: bool) -> list[Case]:
    """The rows that match a pattern, and those that they need."""
    wanted = set()
    for pattern in patterns or ["*"]:
        matches = [case for case in cases if fnmatchcase(case.name, pattern)]
        if not matches:
            names = ", ".join(case.name for case in cases)
            raise ValueError(f"no row is named {pattern}. The rows are {names}")
        wanted |= {name for case in matches for name in (case.name, *case.needs)}
    return [case for case in cases if case.name in wanted and not (quick and case.is_slow)]


def _against_peers(game: Game, cap: float) -> Iterator[Case]:
    def run_peer(peer: Peer, ours: Ours) -> Measurement:
        return measure_peer(peer, ours.export(game), cap)

    names = tuple(f"{peer.name}-{game.players}" for peer in PEERS)
    for name, peer in zip(names, PEERS, strict=True):
        title = f"{game.title}: {peer.title}, iterations only"
        yield Case(name, title, partial(run_peer, peer), peer=peer, is_slow=True)
    yield Case(
        f"small-{game.players}",
        f"{game.title}: `ct.solve`, repeated calls",
        partial(Ours.repeated_call, game=game),
        FasterThanPeers(1000, names),
        names,
    )
    yield Case(
        f"small-{game.players}-first",
        f"{game.title}: `ct.solve`, first call, which builds the tree",
        partial(Ours.first_call, game=game),
        FasterThanPeers(None, names),
        names,
    )


def _command(name: str, line: str, players: int, target: Target | None) -> Case:
    is_slow = players == 4
    measure = partial(Ours.command, line=line, warm=players, runs=1 if is_slow else _SHORT_RUNS)
    return Case(name, f"`{line}`", measure, target, is_slow=is_slow)


def _one_card() -> Iterator[Case]:
    for players in 4, 10:
        line = f"solve -n {players}"
        measure = partial(Ours.command, line=line, warm=None, runs=_SHORT_RUNS)
        yield Case(f"one-card-{players}", f"`{line}`", measure)


def _whole_commands(ranks: int) -> Iterator[Case]:
    for name, trump in ("solve", ""), ("no-trump", " --trump NT"):
        for players, target in _FULL_DECK_TARGETS.items():
            line = f"solve {Game(players, ranks=ranks).flags}{trump}"
            yield _command(f"{name}-{players}", line, players, target)
    line = f"solve {Game(4, ranks=ranks).flags} --target 0.001"
    yield _command("solve-4-tight", line, 4, Within(60))


def _from_the_cache(ranks: int) -> Iterator[Case]:
    game = Game(4, ranks=ranks)
    respond, half = f"respond {game.flags} --habit 1=trump", FractionOf(0.5, "solve-4")
    for name, line, runs, target in (
        ("respond-adapt", respond, 1, half),
        ("respond-fixed", f"{respond} --others fixed --seat 3", 1, half),
        ("advise", f"advise -n 4{game.deck_flags} --hand AS,KH --bids 0,1", _SHORT_RUNS, None),
    ):
        measure = partial(Ours.command, line=line, warm=4, runs=runs, after=f"solve {game.flags}")
        title = f"`{line}`, equilibrium cached"
        yield Case(name, title, measure, target, ("solve-4",), is_slow=True)


def _explore(ranks: int) -> Iterator[Case]:
    visits = {"new": "its first visit", "again": "its second visit"}
    for (players, cards), visit in product(((4, 1), (3, 2), (4, 2)), visits):
        rules = {"players": players, "cards": cards, "ranks": ranks}
        title = f"Explore, solved for {players} players and hands of {cards}: a position on "
        measure = partial(measure_positions, rules=rules, visit=visit)
        name = f"explore-{players}x{cards}-{visit}"
        yield Case(name, title + visits[visit], measure, Within(0.2), is_slow=cards == 2)


def _threads(ranks: int) -> Iterator[Case]:
    game = Game(4, ranks=min(ranks, _THREAD_RANKS))
    one, two = (partial(Ours.solve_time, game=game, threads=threads) for threads in (1, 2))
    yield Case("threads-1", f"{game.title}: solve time on one thread", one)
    title = f"{game.title}: solve time on two threads"
    yield Case("threads-2", title, two, SameButFaster(1.8, "threads-1"), ("threads-1",))


def _cluster(ranks: int) -> Iterator[Case]:
    line = f"solve {Game(4, ranks=ranks).flags}"
    on_two = partial(Ours.command, warm=4, CUTTHROAT_THREADS=2)
    threads, workers = partial(on_two, line=line), partial(on_two, line=f"{line} --cluster local")
    yield Case("cluster-threads", f"`{line}` on two threads", threads, is_slow=True)
    title = f"`{line} --cluster local` on two one-thread workers"
    target = SameAndNearly(0.2, "cluster-threads")
    yield Case("cluster-workers", title, workers, target, ("cluster-threads",), is_slow=True)


def _five_players(ranks: int) -> Iterator[Case]:
    for game in (Game(5, ranks=few) for few in _SCALING_RANKS if few <= ranks):
        measure, title = partial(measure_scaling, game=game), f"{game.title}: certified solve time"
        yield Case(f"five-{game.ranks}", title, measure, is_slow=True)
    for name, trump in ("compact-5", ""), ("compact-no-trump-5", " --trump NT"):
        line = f"solve {Game(5, ranks=ranks).flags}{trump} --method compact"
        measure = partial(Ours.command, line=line, warm=None, runs=1)
        yield Case(name, f"`{line}`", measure, Within(7200, memory=8 * 10**9), is_slow=True)


def _sampled(ranks: int) -> Iterator[Case]:
    for players in 3, 4:
        for name, row, trump in ("sampled", "solve", "S"), ("sampled-no-trump", "no-trump", "NT"):
            game = Game(players, ranks=ranks)
            title = f"{game.title}, trump {trump}: sampled CFR, then its exact certificate"
            measure = partial(measure_sampled, game=game, trump=trump)
            target = NearEquilibrium(0.02, f"{row}-{players}")
            yield Case(f"{name}-{players}", title, measure, target, is_slow=True)
    for game in Game(5), Game(10):
        measure, title = partial(measure_sampled, game=game), f"{game.title}: sampled CFR"
        yield Case(f"sampled-{game.players}", title, measure, Within(30), is_slow=True)


def _estimates(ranks: int) -> Iterator[Case]:
    line = "advise -n 4 --hand AK72.A94.Q3.8 --bids 2,3"
    yield Case("estimate", f"`{line}`", partial(Ours.estimate, line=line, runs=_SHORT_RUNS))
    line += " --effort 0.001"
    measure = partial(Ours.estimate, line=line, runs=_START_UP_RUNS)
    yield Case("start-up", f"`{line}`, which is all start-up", measure, FasterThanBaseline(2))
    for players, (name, trump) in product((3, 4), (("adviser", "S"), ("adviser-no-trump", "NT"))):
        game = Game(players, ranks=ranks)
        title = f"{game.title}, trump {trump}: what the estimating adviser loses"
        measure = partial(measure_adviser, game=game, trump=trump)
        yield Case(f"{name}-{players}", title, measure, Points(0.03, is_least=False), is_slow=True)
    for name, (game, trump) in _THREE_CARD_GAMES.items():
        title = f"{game.title}, trump {trump}: what the estimating adviser loses"
        measure = partial(measure_adviser, game=game, trump=trump)
        yield Case(f"adviser-three-cards-{name}", title, measure, is_slow=True)
    for name, (game, house) in _HOUSE_GAMES.items():
        title = f"{game.title}, {name}: what the estimating adviser loses"
        measure = partial(measure_adviser, game=game, trump="S", house=house)
        yield Case(f"adviser-{name}", title, measure, is_slow=True)


def _contests() -> Iterator[Case]:
    for name, (among_strangers, sizes) in _DUELS.items():
        for cards, deals in sizes.items():
            title = f"{cards} cards: our bot's lead over that of {RIVAL}"
            title += ", beside two players of an unknown style" * among_strangers
            measure = partial(
                measure_duel, cards=cards, deals=deals, among_strangers=among_strangers
            )
            target = Points(0 if among_strangers or cards == 3 else 0.25, is_least=True)
            yield Case(f"{name}-{cards}", title, measure, target, is_slow=True)
    for cards, (deals, runs) in _TREE_SEARCHES.items():
        title = f"{cards} cards: our lead over a compiled ISMCTS that reads the bids"
        measure = partial(measure_against_tree_search, cards=cards, deals=deals, simulations=runs)
        yield Case(f"ismcts-{cards}", title, measure, Points(0, is_least=True), is_slow=True)
    openspiel = next(peer for peer in PEERS if peer.name == "openspiel")
    for cards, deals in _OPENSPIEL_DEALS.items():
        title = f"`oh_hell`, {cards} cards: our lead over ISMCTS with {SIMULATIONS:,} runs"
        measure = partial(measure_against_openspiel, cards=cards, deals=deals)
        target = Points(0.5, is_least=True)
        yield Case(
            f"ismcts-openspiel-{cards}", title, measure, target, peer=openspiel, is_slow=True
        )


def _winning(ranks: int) -> Iterator[Case]:
    is_full, win = ranks == FULL_DECK_RANKS, "--objective win --scores 44,45,43"
    line = f"solve -n 4 {win},45"
    measure = partial(Ours.command, line=line, warm=None, runs=_SHORT_RUNS)
    yield Case("win-one-card", f"`{line}`", measure, Within(2))
    three, four = (f"solve {Game(players, ranks=ranks).flags}" for players in (3, 4))
    yield _command("win-3", f"{three} {win}", 3, Within(15) if is_full else None)
    yield _command("margin-4", f"{four} --objective margin", 4, Within(160) if is_full else None)
    yield replace(
        _command("win-4", f"{four} {win},45", 4, FractionOf(1, "margin-4")), needs=("margin-4",)
    )
    title = f"{_WIN_SWEEP} small two-card games played to win, of which none may stall"
    yield Case(
        "stalls-win", title, partial(Ours.stalls, games=_WIN_SWEEP, to_win=True), is_slow=True
    )
    for name, settings in _FORECAST_GAMES.items():
        title = f"Chances of winning against {winning.FRESH_GAMES:,} fresh games: {name}"
        measure = partial(winning.measure_calibration, settings=settings)
        yield Case(f"calibration-{name}", title, measure, is_slow=True)
    title = f"`winner` against three `solver` bots, {winning.MATCH_GAMES} whole games"
    measure = partial(winning.measure_winner, players=4)
    yield Case("winner", title, measure, winning.WinsAbovePar(0.3, 0.25), is_slow=True)


def _people() -> Iterator[Case]:
    title = f"`solver`, `medium` and `easy` beside `trump+greedy`, {people.MATCH_GAMES} whole games"
    yield Case("bot-levels", title, people.measure_levels, is_slow=True)
    for name, trial in people.TRIALS.items():
        measure = partial(people.measure_claims, trial=trial)
        yield Case(f"learn-{name}", trial.title, measure, is_slow=True)


def _grades(ranks: int) -> Iterator[Case]:
    for players, cards in grading.TABLES:
        title = f"Exact grades of our bots: {players} players, {cards} card{'s' * (cards > 1)}"
        measure = partial(grading.measure_grades, players=players, cards=cards, ranks=ranks)
        yield Case(f"grade-{players}-{cards}", title, measure, is_slow=players * cards > 4)


def _bridge() -> Iterator[Case]:
    title, dds = "Bridge, ordinary strains: the tricks", "bridge-dds"
    yield Case(dds, f"{title}, by DDS", bridge.measure_dds, peer=bridge.DDS, is_slow=True)
    near_dds = FractionOf(10, dds)
    yield Case("bridge-ordinary", title, bridge.measure_ordinary, near_dds, (dds,), is_slow=True)
    for strain, deals in ("AT1", 100), ("AT2", 11), ("AT3", 100):
        measure = partial(bridge.measure_deals, mode="tricks", strains=strain, deals=deals)
        title = f"Bridge, {strain}: the tricks"
        yield Case(f"bridge-{strain.lower()}", title, measure, is_slow=strain == "AT2")
    title = "Bridge, AT3: the tricks, every lead's value and a best line"
    measure = partial(bridge.measure_slowest, strain="AT3", deals=100)
    yield Case("bridge-at3-analysis", title, measure, Within(2))


def _first_runs() -> Iterator[Case]:
    for players in 2, 3, 4:
        measure = partial(Ours.compile_time, players=players)
        yield Case(f"first-run-{players}", f"Compiling for {players} players", measure, Within(30))
