"""The compiled open-hand search. `solver.bridge.open_hands` is its only caller.

It answers one question: can North-South take so many more tricks? Every answer comes with its
*relevant* cards, the top of each suit down to the lowest rank that decided a trick. The answer
holds for all positions with the same suit lengths and the same holders of those cards. This is
Matthew Ginsberg's partition search, which Bo Haglund's DDS also uses.
"""
