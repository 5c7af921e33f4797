"""Phones without screens: the pad's own syncing runs in Node, against a real scorebook."""

import json

from tests.api_client import new_id
from tests.helpers import scores


class Phone:
    """It acts as the pad's screens do, and reaches the scorebook only when told to `sync`."""

    def __init__(self, node, client, game_id):
        self._node, self._client, self.game_id = node, client, game_id
        self._loses_reply = lambda: False
        self.act("fetchLists")
        self.sync()

    @property
    def rounds(self):
        return self.game["rounds"]

    def sync(self, loses_reply=lambda: False):
        self._loses_reply = loses_reply
        self.act("sync")
        return self

    def save(self, *rounds, undone=None):
        for round_ in rounds:
            body = round_ if isinstance(round_, dict) else scores(*round_)
            write = {"type": "record", "round": new_id(), "entered": body, "known": undone}
            self.act("queue", write | self.place)

    def send(self, path, body):
        """Queues a write that is given as its request."""
        op = path.partition("events/")[2] or new_id()
        self.act("send", {"op": op, "path": path, "body": body})

    @property
    def place(self):
        after = self.rounds[-1]["id"] if self.rounds else None
        return {"after": after, "number": len(self.rounds) + 1}

    def hand_in(self, player, entry, **more):
        entry = entry if isinstance(entry, dict) else {"score": entry}
        self.act("handIn", {"player": player, "entry": entry, "out": False, **more}, self.place)
        return self

    def undo(self):
        self.act("undo", last := self.rounds[-1])
        return last

    def correct(self, number, **points):
        stored = self.rounds[number - 1]
        entries = stored["entries"] | {name: {"score": score} for name, score in points.items()}
        self.act("correct", stored, {"entries": entries, "out": stored["out"]})

    def dispute(self, number, claim="No"):
        stored = self.rounds[number - 1]
        about = {"round": stored["id"], "base_revision": stored["revision"], "known": stored}
        self.event("dispute", player=None, claim=claim, **about)

    def event(self, kind, **fields):
        self.act("queue", {"type": kind, **fields})

    def keep(self, *choices):
        """Answers the open questions in order, and syncs."""
        keys = (question["key"] for question in self.questions)
        self.act("answer", dict(zip(keys, choices, strict=False)))
        return self.sync()

    def count_both(self):
        self.act("countBoth")
        self.sync()

    def act(self, action, *values):
        message = {"id": self.game_id, "action": action, "values": values}
        while "request" in (answer := self._say(message)):
            message = self._reply_to(**answer["request"])
        self.game, self.unsent = answer["game"], answer["unsent"]
        self.duplicates, self.questions = answer["duplicates"], answer["questions"]
        self.coming = answer["coming"]
        self.strays = [copy["slip"]["entry"] for copy in answer["strays"]]
        return answer.get("result")

    def _say(self, message):
        print(json.dumps(message), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())

    def _reply_to(self, url, method, headers, body=None):
        reply = self._client.open(url, method=method, data=body, headers=headers)
        if self._loses_reply():
            return {}
        return {"status": reply.status_code, "text": reply.text, "headers": dict(reply.headers)}
