import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.forks import run_forked
from tests.support.rounds import Scorer, new_session, numbers_saved

KILLS = 20


@pytest.mark.both_databases
def test_killing_the_server_loses_no_acknowledged_round_and_doubles_none(server):
    host, moments = server.member(), random.Random(5)
    shared, second, third = (new_session(host) for _ in range(3))
    scorers = [
        Scorer(server.member(), session, first_number=100_000 * index)
        for index, session in enumerate([shared, shared, second, third])
    ]
    interrupted = 0
    with ThreadPoolExecutor(len(scorers)) as pool:
        for _ in range(KILLS):
            before = sum(len(scorer.acknowledged) for scorer in scorers)
            saving = [pool.submit(scorer.save_until_cut_off) for scorer in scorers]
            while sum(len(scorer.acknowledged) for scorer in scorers) == before:
                if any(work.done() for work in saving):
                    break
                time.sleep(0.005)
            time.sleep(moments.uniform(0, 0.3))
            server.kill()
            for work in saving:
                work.result()
            assert "Traceback" not in server.output
            interrupted += sum(scorer.unanswered is not None for scorer in scorers)
            server.start()
    for scorer in scorers:
        scorer.save()

    assert interrupted, "no kill came during a save"
    for session in (shared, second, third):
        told = [n for scorer in scorers if scorer.session == session for n in scorer.acknowledged]
        assert sorted(numbers_saved(host, session)) == sorted(told)
    verified = run_forked("verify", *server.data_flags)
    assert (verified.returncode, verified.stdout) == (0, "3 sessions checked, 0 off.\n")
