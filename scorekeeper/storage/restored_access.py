"""Who is let in after a restore: those whom the replaced database let in, not the backup."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.storage import lineage
from scorekeeper.storage.tables import new_key

_OF_GROUPS = "WHERE name = 'player_group'"


class Group(NamedTuple):
    name: str
    key: str
    signed_up_at: str | None
    members: list[str]


class Session(NamedTuple):
    group_id: int
    rematch_id: str | None
    keys: tuple[str, str]
    guests: list[tuple[str, str, int]]
    """The phone, key and role of each."""


class Tournament(NamedTuple):
    key: str
    spectators: list[str]


@dataclass(frozen=True)
class Access:
    """The links and phones of one database."""

    lineage: int
    groups: dict[int, Group]
    sessions: dict[str, Session]
    tournaments: dict[str, Tournament]
    last_group_number: int

    @property
    def random_ids(self) -> set[str]:
        phones = (phone for group in self.groups.values() for phone in group.members)
        return {*self.sessions, *phones, *(group.key for group in self.groups.values())}

    def is_same_install(self, other: "Access") -> bool:
        return self.lineage == other.lineage or not self.random_ids.isdisjoint(other.random_ids)


class NewLinks(NamedTuple):
    """The numbers and names of the groups that got a new link, and how many sessions did."""

    groups: tuple[tuple[int, str], ...]
    sessions: int


def read(connection: sqlite3.Connection) -> Access:
    members, guests = defaultdict(list), defaultdict(list)
    for group_id, phone in connection.execute("SELECT group_id, phone FROM member"):
        members[group_id].append(phone)
    for row in connection.execute("SELECT session_id, phone, key, role FROM guest"):
        guests[row[0]].append(row[1:])
    real = connection.execute(
        "SELECT id, name, key, signed_up_at FROM player_group WHERE staged_at IS NULL ORDER BY id"
    )
    groups = {id_: Group(name, key, since, members[id_]) for id_, name, key, since in real}
    every = "SELECT id, group_id, rematch_id, score_key, watch_key FROM session"
    sessions = {
        id_: Session(group_id, rematch_id, (score_key, watch_key), guests[id_])
        for id_, group_id, rematch_id, score_key, watch_key in connection.execute(every)
    }
    (last,) = connection.execute(f"SELECT coalesce(max(seq), 0) FROM sqlite_sequence {_OF_GROUPS}")
    return Access(lineage.of(connection), groups, sessions, _read_tournaments(connection), *last)


def _read_tournaments(connection: sqlite3.Connection) -> dict[str, Tournament]:
    keys = connection.execute("SELECT id, key FROM tournament")
    tournaments = {id_: Tournament(key, []) for id_, key in keys}
    for id_, phone in connection.execute("SELECT tournament_id, phone FROM spectator"):
        tournaments[id_].spectators.append(phone)
    return tournaments


def undisputed(backup: Access, other: Access) -> Access:
    """The backup's access, less what has another link in a copy that may be older or newer."""
    counterparts = _counterparts(backup, other)
    groups = {
        id_: group
        for id_, group in backup.groups.items()
        if counterparts.get(id_, group).key == group.key
    }
    sessions = {
        id_: session
        for id_, session in backup.sessions.items()
        if id_ not in other.sessions or other.sessions[id_].keys == session.keys
    }
    tournaments = {
        id_: tournament
        for id_, tournament in backup.tournaments.items()
        if other.tournaments.get(id_, tournament).key == tournament.key
    }
    return Access(backup.lineage, groups, sessions, tournaments, other.last_group_number)


def write(draft: sqlite3.Connection, backup: Access, valid: Access) -> NewLinks:
    """What `valid` lacks gets new links, since nobody knows whether its own were replaced."""
    counterparts = _counterparts(backup, valid)
    draft.execute("BEGIN")
    lineage.store(draft, valid.lineage)
    # A script may still name a group by a number that was given out after the backup.
    keep_numbers = f"UPDATE sqlite_sequence SET seq = max(seq, ?) {_OF_GROUPS}"
    draft.execute(keep_numbers, (valid.last_group_number,))
    _write_groups(draft, backup, counterparts)
    _write_sessions(draft, backup, valid)
    _write_tournaments(draft, backup, valid)
    draft.execute("COMMIT")
    names = ((id_, each.name) for id_, each in backup.groups.items() if id_ not in counterparts)
    return NewLinks(tuple(names), len(backup.sessions.keys() - valid.sessions.keys()))


def _write_groups(draft: sqlite3.Connection, backup: Access, valid: dict[int, Group]) -> None:
    draft.execute("DELETE FROM member")
    for id_ in backup.groups:
        key, phones = (valid[id_].key, valid[id_].members) if id_ in valid else (new_key(), [])
        draft.execute("UPDATE player_group SET key = ? WHERE id = ?", (key, id_))
        members = ((phone, id_) for phone in phones)
        draft.executemany("INSERT INTO member (phone, group_id) VALUES (?, ?)", members)


def _write_sessions(draft: sqlite3.Connection, backup: Access, valid: Access) -> None:
    relink = "UPDATE session SET score_key = ?, watch_key = ? WHERE id = ?"
    admit = "INSERT OR IGNORE INTO guest (session_id, phone, key, role) VALUES (?, ?, ?, ?)"
    draft.execute("DELETE FROM guest")
    for id_ in backup.sessions:
        if session := valid.sessions.get(id_):
            draft.execute(relink, (*session.keys, id_))
            for reached in (id_, *_unknown_rematches(id_, backup, valid)):
                draft.executemany(admit, ((reached, *guest) for guest in session.guests))
        else:
            draft.execute(relink, (new_key(), new_key(), id_))


def _write_tournaments(draft: sqlite3.Connection, backup: Access, valid: Access) -> None:
    draft.execute("DELETE FROM spectator")
    for id_ in backup.tournaments:
        key, phones = valid.tournaments.get(id_) or (new_key(), [])
        draft.execute("UPDATE tournament SET key = ? WHERE id = ?", (key, id_))
        spectators = ((phone, id_) for phone in phones)
        draft.executemany("INSERT INTO spectator (phone, tournament_id) VALUES (?, ?)", spectators)


def _unknown_rematches(session_id: str, backup: Access, valid: Access) -> list[str]:
    """The session's links lead on to them, so its guests may open them too."""
    found: list[str] = []
    later = backup.sessions[session_id].rematch_id
    while later and later not in valid.sessions and later not in found:
        found.append(later)
        later = backup.sessions[later].rematch_id
    return found


def _counterparts(backup: Access, other: Access) -> dict[int, Group]:
    """By the id of a group in the backup, the same group in another copy of that install.

    An id alone proves nothing: a group that is added after a restore gets that of a lost one.
    """
    by_key = {group.key: id_ for id_, group in other.groups.items()}
    pairs = [
        (id_, by_key[group.key]) for id_, group in backup.groups.items() if group.key in by_key
    ]
    for shared in backup.sessions.keys() & other.sessions.keys():
        pairs.append((backup.sessions[shared].group_id, other.sessions[shared].group_id))
    with_sessions = {session.group_id for session in backup.sessions.values()}
    for id_ in backup.groups.keys() & other.groups.keys():
        is_first = id_ == min(backup.groups)  # made with the database, and never deleted
        one, another = backup.groups[id_], other.groups[id_]
        alike = (one.name, one.signed_up_at) == (another.name, another.signed_up_at)
        if is_first or (alike and id_ not in with_sessions):
            pairs.append((id_, id_))
    found, unmatched = {}, dict(other.groups)
    for ours, theirs in pairs:
        if ours in backup.groups and ours not in found and theirs in unmatched:
            found[ours] = unmatched.pop(theirs)
    return found
