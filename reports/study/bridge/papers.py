"""The deals and shapes that the two chapters examine."""

# Endrahadi's worked deal, 1H by West. Two misprints in its play are repaired: see the chapter.
WORKED_DEAL = "N:K52.6.KQ973.QJ97 AQ.QJT8542.J5.A5 JT64.3.T8642.T62 9873.AK97.A.K843"
WORKED_STRAIN, WORKED_LEADER, WORKED_DEFENDER = "H", "N", "S"
WORKED_PLAY = (
    "DK D5 D2 DA  H7 H6 H2 H3  HA D3 H4 C2  HK S2 H5 D4  H9 D7 H8 S4  C3 CQ C5 C6  DQ DJ D6 S3 "
    "D9 HQ D8 S7  HJ S6 S8 C7  HT CT C4 S5  CA DT C8 C9  SQ ST S9 SK  CJ SA SJ CK"
)

# Deals built to test Tam's belief that no side can take every trick.
ONE_SUITED_DEAL = "N:AKQJT98765432... .3.KQJT98.KQJT98 .AKQJT987654.A.A .2.765432.765432"
TOP_CARDS_DEAL = "N:AKQJ.AKQ.AKQ.AKQ T98.5432.876.JT9 765.JT9.JT9.5432 432.876.5432.876"

# North's lengths and South's, in S, H, D, C.
TAMS_MISFIT = (5, 2, 1, 5), (1, 5, 5, 2)
OTHER_SHAPES = (
    ((5, 1, 5, 2), (2, 5, 1, 5)),  # a misfit in which neither hand's long suits touch
    ((5, 5, 2, 1), (4, 4, 2, 3)),  # two fits
    ((4, 3, 3, 3), (3, 4, 3, 3)),
)
