"""A false clock, which moves only when a test, or work that a test has priced, moves it."""

import time


class Clock:
    def __init__(self, monkeypatch):
        self.now, self.notes, self._patch = 0.0, [], monkeypatch.setattr
        self._patch(time, "monotonic", lambda: self.now)

    def price(self, owner, name, seconds):
        work = getattr(owner, name)

        def priced(*arguments, **keywords):
            self.now += seconds
            return work(*arguments, **keywords)

        self._patch(owner, name, priced)

    def hear(self, event):
        if isinstance(event, str):
            self.notes.append((self.now, event))

    def heard(self, kind):
        return [(when, note) for when, note in self.notes if isinstance(note, kind)]
