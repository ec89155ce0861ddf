from pydantic import StrictStr

from scorekeeper.engine.entry import Entry, PerSeat
from scorekeeper.engine.names import Names
from scorekeeper.engine.text import Signed, Value, _


class Round(Entry):
    kind = "round"
    label = _("Round")

    scores: PerSeat
    note: StrictStr | None = None

    def describe(self, names: Names) -> Value:
        scores = [None if score is None else Signed(score) for score in self.scores]
        return self.with_note(names.paired(scores))

    def with_note(self, words: Value) -> Value:
        return _("%(round)s. Note: %(note)s", round=words, note=self.note) if self.note else words
