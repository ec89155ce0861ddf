"""From a `Session` to the values that `storage` writes."""

import json
from collections import Counter
from collections.abc import Mapping

from pydantic import JsonValue

from scorekeeper.engine.attendance import Attendance, attendance
from scorekeeper.engine.balances import cents_owed
from scorekeeper.engine.common import Join
from scorekeeper.engine.names import clean_name
from scorekeeper.engine.numbers import as_json
from scorekeeper.sessions.conflicts import IdempotencyKey
from scorekeeper.sessions.descent import saves_of
from scorekeeper.sessions.journal import Action, Edit
from scorekeeper.sessions.session import COLUMNS, Session
from scorekeeper.storage.edits import NewEdit
from scorekeeper.storage.feats import FeatCount
from scorekeeper.storage.results import Results, SeatResult
from scorekeeper.storage.sessions import NewSession

RESULTS_VERSION = 7
"""Raise it when `results_of` changes for sessions that are already stored: see `refresh.py`."""


def stored_session(session: Session, key: IdempotencyKey | None = None) -> NewSession:
    columns = {name: getattr(session, name) for name in COLUMNS} | {
        "game": session.game.key,
        "options": session.journal.first_setup.house.settings(),
        "saves": " ".join(saves_of(session)),
        "start_key": key and key.key,
        "start_digest": key and key.digest,
    }
    edits = [stored_edit(session, edit) for edit in session.journal.edits]
    return NewSession(session.id, session.origin, columns, results_of(session), edits)


def stored_edit(session: Session, edit: Edit, key: IdempotencyKey | None = None) -> NewEdit:
    joins = (clean_name(entry.name, "name") for entry in edit.entries if isinstance(entry, Join))
    return NewEdit(
        session_id=session.id,
        revision=edit.revision,
        action=edit.action.value,
        positions=json.dumps(edit.positions) if edit.positions else "[]",
        data=json.dumps(_data(edit)),
        formdata=json.dumps(edit.formdata) if edit.formdata else None,
        latecomer=next(joins, None),
        saved_at=session.saved_at,
        key=key.key if key else None,
        digest=key.digest if key else None,
    )


def results_of(session: Session) -> Results:
    sheet, table, finished = session.sheet, session.table, session.finished
    winners = sheet.standings.winners
    places = {seat: sheet.standings.place_of(side) for side in table.sides for seat in side}
    cents = cents_owed(sheet, session.unit_value, session.kitty) if finished else None
    # Before the first round that is everybody, and its save would have to rewrite every seat.
    never_played = table.never_played if table.rounds or finished else ()
    attended = attendance(sheet) if finished and table.counts_penalties else None
    seats = [
        SeatResult(
            seat=seat,
            name=name,
            latecomer=seat >= len(sheet.setup.names),
            total=float(table.totals[seat]) if finished else None,
            rank=places[seat] if finished else None,
            won=finished and seat in winners,
            lowest_wins=table.lowest_wins,
            penalties=table.counts_penalties,
            knock_out=table.knocks_out,
            games_break_ties=table.games_break_ties,
            team=seat % table.teams if table.teams else None,
            attendance=int(attended[seat] if attended else Attendance.WHOLE),
            went_home=seat in table.gone_home,
            never_played=seat in never_played,
            cents=cents[seat] if cents else None,
        )
        for seat, name in enumerate(table.names)
    ]
    feats = _feat_counts(session) if finished else []
    first = session.journal.first_setup  # a correction of the first dealer is in the journal
    dealer = sheet.setup.names.index(first.names[first.dealer])
    options, sides = table.house.settings(), _sides(session)
    return Results(dealer, finished, table.rounds, options, sides, seats, feats, RESULTS_VERSION)


def _sides(session: Session) -> list[dict[str, JsonValue]]:
    table, standings, sides = session.table, session.sheet.standings, []
    for side in standings.by_rank(table.sides):
        seat, total = side[0], table.totals[side[0]]
        keys: dict[str, JsonValue] = {
            "seats": list(side),
            "total": as_json(total),
            "rank": None if seat in table.bystanders and not total else standings.place_of(side),
            "leads": seat in standings.leaders and not standings.level,
        }
        if session.game.counts_solo_games:
            keys["games"] = list(table.solo_games(seat))
        sides.append(keys)
    return sides


def _data(edit: Edit) -> Mapping[str, object]:
    if edit.action in (Action.RECORD, Action.EXTEND):
        return edit.entries[0].as_json()
    if edit.action is Action.VERSION and edit.house:
        house = edit.house.settings()
        return {"house": house, "first_dealer": edit.first_dealer, "order": edit.order}
    if edit.entries:
        entries = [entry.as_json() for entry in edit.entries]
        return {"entries": entries, "at": edit.at, "first_dealer": edit.first_dealer}
    moved = {} if edit.parts_from is None else {"parts_from": edit.parts_from}
    return {**edit.house.settings(), **moved} if edit.house else {}


def _feat_counts(session: Session) -> list[FeatCount]:
    feats = [feat for line in session.sheet.lines for feat in line.feats]
    tried = Counter((feat.seat, feat.key) for feat in feats)
    made = Counter((feat.seat, feat.key) for feat in feats if feat.made)
    return sorted(FeatCount(*what, count, made[what]) for what, count in tried.items())
