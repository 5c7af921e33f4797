"""Who makes a change, and why. The name is remembered in a cookie that the pad shares."""

from datetime import timedelta
from urllib.parse import quote, unquote
from uuid import uuid4

from flask import Response, after_this_request, request
from wtforms import Form
from wtforms.widgets import HiddenInput

from scorekeeper.book.journal import Signature, digest
from scorekeeper.formats.names import read_name
from scorekeeper.formats.values import read_note, read_uuid
from scorekeeper.rules.errors import InputError
from scorekeeper.web.forms.fields import ReadField

_COOKIE = "scorekeeper_name"
_COOKIE_LIFE = timedelta(days=400)


def _remembered_name() -> str:
    """It only fills in the field, so that no change is signed with a name that nobody saw."""
    try:
        return read_name(unquote(request.cookies.get(_COOKIE, "")))
    except InputError:
        return ""


class SignedForm(Form):
    nonce = ReadField("Id", read_uuid, widget=HiddenInput(), default=lambda: str(uuid4()))
    by = ReadField("Your name", read_name, default=_remembered_name)
    reason = ReadField("Reason", read_note)

    def signature(self, *content: object) -> Signature:
        """Sign a change and remember the name. The same form and content give the same op id."""
        name = self.by.value or ""

        @after_this_request
        def remember(response: Response) -> Response:
            response.set_cookie(_COOKIE, quote(name, safe=""), _COOKIE_LIFE, samesite="Lax")
            return response

        return Signature(digest(self.nonce.value, *content), name, self.reason.value or "")
