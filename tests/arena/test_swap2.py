import json

from tictacflow import Rules
from tictacflow.arena.starting import start
from tictacflow.core import Swap2
from tictacflow.grading.entrants import find_bots


class Host:
    """Stands in for a bot's process, and notes the time that each request is allowed."""

    def __init__(self):
        self.allowed = []

    def start(self, *arguments, **options):
        return self

    def send(self, text, seconds):
        self.allowed.append((json.loads(text), seconds))

    def receive(self):
        return '{"answer": "a1 b1 c1"}'


def test_easy_loads_the_engine_for_swap2_off_the_clock():
    rules, host = Rules.parse("standard"), Host()
    (bot,) = find_bots(["easy"], rules)
    start(bot, rules.start(), 0.1, host, None).decide(Swap2(rules))
    assert host.allowed == [(["prepare", "hard"], 600), (["swap2"], 0.1)]
