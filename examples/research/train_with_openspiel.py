"""Trains with OpenSpiel's Monte Carlo CFR, and grades the result exactly as it goes.

It needs the extra: pip install 'cutthroat-solver[openspiel]'
"""

import pyspiel

import cutthroat as ct

rules = ct.Rules(players=2, cards=2, suits=2, ranks=3)
game = ct.openspiel.game(rules, "margin")
learner = pyspiel.ExternalSamplingMCCFRSolver(game, seed=1)

for iteration in range(1, 1001):
    learner.run_iteration()
    if iteration in (10, 100, 1000):
        bot = ct.openspiel.from_openspiel(game, learner.average_policy())
        grade = ct.exploitability(rules, bot, "margin")
        print(f"After {iteration} iterations, the NashConv is {grade.nash_conv:.4f}.")

# The other way: OpenSpiel checks a short run of ours.
solution = ct.solve(rules, "margin", algorithm="cfr+", iterations=20)
table = ct.openspiel.to_openspiel(game, solution).to_tabular()
checked = pyspiel.nash_conv(game, table.to_dict())
print(f"Our NashConv is {solution.nash_conv:.5f}, and OpenSpiel finds {checked:.5f}.")
