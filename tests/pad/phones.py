"""Phones without screens: the pad's own syncing runs in Node, against a real scorebook."""

import json

from tests.api_client import new_id
from tests.helpers import scores


class Phone:
    """It acts as the pad's screens do, and reaches the scorebook only when told to `sync`."""

    def __init__(self, node, client, game_id):
        self._node, self._client, self.game_id, self._name = node, client, game_id, new_id()
        self._loses_reply = lambda: False
        self.sync()

    @property
    def rounds(self):
        return self.game["rounds"]

    def sync(self, loses_reply=lambda: False):
        self._loses_reply = loses_reply
        self._act("sync")
        return self

    def save(self, *rounds, undone=None):
        for round_ in rounds:
            body = round_ if isinstance(round_, dict) else scores(*round_)
            write = {"path": f"rounds/{new_id()}", "body": body | {"after": self.place["after"]}}
            self._act("queue", write | {"number": self.place["number"], "round": undone})

    @property
    def place(self):
        after = self.rounds[-1]["id"] if self.rounds else None
        return {"after": after, "number": len(self.rounds) + 1}

    def hand_in(self, player, entry, **more):
        entry = entry if isinstance(entry, dict) else {"score": entry}
        self._act("handIn", {"player": player, "entry": entry, "out": False, **more}, self.place)
        return self

    def undo(self):
        self._act("undo", last := self.rounds[-1])
        return last

    def correct(self, number, **points):
        stored = self.rounds[number - 1]
        entries = stored["entries"] | {name: {"score": score} for name, score in points.items()}
        self._act("correct", stored, {"entries": entries, "out": stored["out"]})

    def dispute(self, number, claim="No"):
        stored = self.rounds[number - 1]
        body = {"type": "dispute", "round": stored["id"], "claim": claim}
        body["base_revision"] = stored["revision"]
        self._act("queue", {"path": "events/", "body": body, "round": stored})

    def event(self, kind, **fields):
        self._act("queue", {"path": "events/", "body": {"type": kind, **fields}})

    def keep(self, *choices):
        """Answers the open questions in order, and syncs."""
        keys = (question["key"] for question in self.questions)
        self._act("answer", dict(zip(keys, choices, strict=False)))
        return self.sync()

    def count_both(self):
        self._act("countBoth")
        self.sync()

    def _act(self, action, *values):
        message = {"phone": self._name, "id": self.game_id, "action": action, "values": values}
        while "request" in (answer := self._say(message)):
            message = self._reply_to(**answer["request"])
        self.game, self.unsent = answer["game"], answer["unsent"]
        self.twins, self.questions = answer["twins"], answer["questions"]
        self.coming = answer["coming"]
        self.strays = [copy["slip"]["entry"] for copy in answer["strays"]]

    def _say(self, message):
        print(json.dumps(message), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())

    def _reply_to(self, url, method, headers, body=None):
        reply = self._client.open(url, method=method, data=body, headers=headers)
        if self._loses_reply():
            return {}
        return {"status": reply.status_code, "text": reply.text, "headers": dict(reply.headers)}
