"""The service as a page without a server meets it: a new `Api` for each request, over JSON."""

import json
import pickle

from tictacflow.service.jobs import Job
from tictacflow.service.routes.api import Api, Request
from tictacflow.service.session.store import JsonStore


class Client:
    def __init__(self, values=None):
        self.values = values or {}

    @property
    def api(self):
        self.values.update(json.loads(json.dumps(self.values)))
        return Api(JsonStore(self.values))

    def send(self, method, path, body=b"", token=None, **query):
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        answer = self.api.handle(Request(method, path, query, body, token))
        answer = self.run(answer) if isinstance(answer, Job) else answer
        return answer.status, json.loads(json.dumps(answer.body))

    def run(self, job):
        result = pickle.loads(pickle.dumps(job)).run()
        return self.api.finish(job, pickle.loads(pickle.dumps(result)))

    def post(self, path, token=None, **body):
        status, answer = self.send("POST", path, body, token)
        assert status < 300, answer
        return answer

    def create(self, game="classic", **fields):
        return Seat(self, **self.post("matches", **{"game": game, "name": "Ann", **fields}))

    def friends(self, game="classic", moves="", **fields):
        ann = self.create(game, **fields)
        ben = Seat(self, ann.id, self.post(f"{ann.path}/join", name="Ben")["token"])
        for ply, cell in enumerate(moves.split()):
            (ann, ben)[ply % 2].play(cell)
        return ann, ben

    def side_by_side(self, game="classic", steps="", **fields):
        seat = self.create(game, **{"opponent": "local", "other_name": "Ben", **fields})
        seat.play(steps)
        return seat

    def upload(self, record):
        return Seat(self, **self.send("POST", "records", record.encode())[1])


class Seat:
    def __init__(self, client, id, token):
        self.client, self.id, self.token = client, id, token
        self.path = f"matches/{id}"

    @property
    def view(self):
        return self.get("")[1]

    def get(self, path):
        return self.client.send("GET", f"{self.path}/{path}", token=self.token)

    def post(self, path, **body):
        return self.client.send("POST", f"{self.path}/{path}", body, self.token)

    def attempt(self, step, **fields):
        """Send a cell, or an action such as "resign", in answer to the latest revision."""
        route, name = ("moves", "cell") if step[-1].isdigit() else ("actions", "action")
        return self.post(route, **{name: step, "revision": self.view["revision"], **fields})

    def play(self, steps, **fields):
        for step in steps.split():
            status, answer = self.attempt(step, **fields)
            assert status == 200, answer
        return self.view

    def let_computer_play(self):
        while job := self.client.api.computer_job(self.id):
            assert self.client.run(job).status == 200
        return self.view
