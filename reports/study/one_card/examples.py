def worked_example(title, solution, bids):
    return []
