"""How the sync stands, for the home page and its own."""

import hashlib

from pocket.bridge.sync.state import Task, is_set_up, load, own_index
from scorekeeper.exchange.sync.fingerprints import Kind


def waits_for_a_choice(origin: str) -> bool:
    if not is_set_up():  # which spares a sheet the building of the state's model
        return False
    waiting = (state := load()).waiting.get(Kind.SESSION + origin)
    return bool(state.key and waiting and waiting.file)


class Status:
    def __init__(self) -> None:
        self.state = state = load()
        self._ours = own_index() if state.key else {}
        self._tasks = state.tasks(self._ours) if state.key else {}
        self.to_send, self.to_fetch = self._having(Task.PUSH), self._having(Task.PULL)
        self.tournaments_to_send = self._having(Task.PUSH, Kind.TOURNAMENT)
        self.gone = self._having(Task.GONE)
        # One that was played on since it was set aside is to be pulled again, and still waits.
        waiting = [key for key in state.waiting if self._tasks.get(key) in (Task.WAIT, Task.PULL)]
        self.to_choose = [key for key in waiting if state.waiting[key].file]
        self.refused = {
            key: state.waiting[key].reason for key in waiting if state.waiting[key].reason
        }
        self.to_fetch = [key for key in self.to_fetch if key not in waiting]

    @property
    def has_a_copy(self) -> bool:
        """The server has had all of the pocket's sessions, at some time."""
        state = self.state
        return bool(state.key and (state.synced_at or (state.group_name and not self.to_send)))

    @property
    def is_complete(self) -> bool:
        return set(self._tasks.values()) <= {Task.NONE} and not self.different_tournaments

    @property
    def different_tournaments(self) -> list[str]:
        """Those that were changed on both sides. As in an import, each keeps its own."""
        both = self._ours.keys() & self.state.theirs.keys()
        settled = (key for key in self._having(Task.NONE, Kind.TOURNAMENT) if key in both)
        return [key for key in settled if self._ours[key] != self.state.theirs[key]]

    def digest(self, *keys: str) -> str:
        """Of both sides' versions, so that a choice holds only for what was shown."""
        waiting = self.state.waiting
        shown = [(key, self._ours.get(key), key in waiting and waiting[key].theirs) for key in keys]
        return hashlib.sha256(ascii(shown).encode()).hexdigest()[:32]

    def _having(self, task: Task, kind: Kind = Kind.SESSION) -> list[str]:
        return [key for key, found in self._tasks.items() if found is task and key[0] == kind]
