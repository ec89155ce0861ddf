from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlmodel import select

from scorekeeper.storage import access, sessions
from scorekeeper.storage.tables import GuestRow, SessionRow
from tests.support.files import file_of, plain, upload
from tests.support.servers import wait_until


def waiting_for_a_lock(database):
    with database.autocommit() as connection:
        return connection.exec_driver_sql(
            "SELECT count(*) FROM pg_locks WHERE NOT granted"
        ).scalar()


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_link_is_opened_while_its_replacing_has_locked_half_of_the_chain(phone, database):
    upload(phone, file_of(*(plain(id=name) for name in "abc")))
    with database.writing() as db:
        last, middle, first = db.exec(select(SessionRow).order_by(SessionRow.id)).all()
        first.rematch_id, middle.rematch_id = middle.id, last.id

    def in_a_write(action, *arguments):
        with database.writing() as db:
            return action(db, *arguments)

    with ThreadPoolExecutor() as pool:
        with database.writing() as a_save:
            sessions.lock(a_save, middle.id)
            replacing = pool.submit(in_a_write, access.rotate, 1, first.id, access.Role.SCORE)
            wait_until(lambda: waiting_for_a_lock(database))
            assert pool.submit(in_a_write, access.open_link, "phone", first.score_key).result()
        replacing.result()
    with database.reading() as db:
        assert db.exec(select(GuestRow)).all() == []
