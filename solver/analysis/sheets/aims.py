"""When a cheat sheet for two or more cards needs an exception."""

COMMON_RUN = 0.001  # a run of bids counts if it arises in this share of hands
RUN_LOSS_AIM = 0.25  # points, on average over the hands held after such a run
