"""The computer that a class shares. Searches here never end by themselves, so nothing is timed."""

import os
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from web.harness import ENDLESS_THOUGHT, eventually, hear

pytestmark = pytest.mark.slow

ENDLESS_ANALYSIS = "import tictacflow.service.limits as s; s.ANALYSIS_SECONDS = 3600"


def analyse(server, milliseconds, **options):
    body = {"start": "gomoku", "moves": ["h8", "h9"], "milliseconds": milliseconds}
    return server.http.post("/api/analysis/lines", json=body, **options)


def is_full(server):
    answer = analyse(server, 1)
    return answer.status_code == 503 and "busy with 1 other" in answer.text


def test_quick_questions_do_not_wait_for_searches(own_server):
    server = own_server(prelude=ENDLESS_THOUGHT)
    thinking = [server.create("gomoku", opponent="computer", level="best") for _ in range(2)]
    for seat in thinking:
        seat.play("h8")
    assert server.side_by_side("flow").post("games/0/0/hint").json()["cell"]
    seat = server.create("gomoku", opponent="computer", level="easy")
    seat.play("h8")
    assert len(seat.await_computer()["moves"]) == 2
    assert all(seat.state["thinking"] for seat in thinking)


def test_a_search_gives_up_its_time_when_others_come_to_wait(own_server):
    server = own_server(
        prelude=f"import os; os.sched_getaffinity = lambda _: [0]\n{ENDLESS_ANALYSIS}"
    )
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda _: analyse(server, 3_600_000), range(3)))
    assert [len(answer.json()["lines"]) for answer in answers] == [3, 3, 3]


def test_work_stops_when_whoever_asked_hangs_up(own_server):
    server = own_server(limits={"WAITING_JOBS": 1}, prelude=ENDLESS_ANALYSIS)
    for _ in range((os.cpu_count() or 1) + 1):  # More than there are processes to leave busy.
        with pytest.raises(httpx.ReadTimeout):
            analyse(server, 3_600_000, timeout=httpx.Timeout(60, read=0.1))
        eventually(lambda: analyse(server, 1).is_success)


def test_jobs_past_the_queue_are_refused_until_a_move_is_taken_back(own_server):
    server = own_server(limits={"WAITING_JOBS": 1}, prelude=ENDLESS_THOUGHT)
    seat = server.create("gomoku", opponent="computer", level="best")
    seat.play("h8")
    assert is_full(server)
    seat.play("undo")
    assert eventually(lambda: analyse(server, 1).is_success)


def test_the_computer_still_plays_on_a_crowded_server(own_server):
    server = own_server(limits={"SOCKETS_THAT_COME_FIRST": 1})
    seat = server.create(opponent="computer", level="easy")
    with seat.socket() as socket:
        hear(socket)
        seat.play("b2")
        assert hear(socket, lambda state: len(state["moves"]) == 2)["turn"] == "X"
