"""The JSON API. docs/api.md is its manual."""

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, Response, g, jsonify, request, url_for

from scorekeeper.book import event_log, listing, phone_log, players, slips, store
from scorekeeper.book.database import end_reading
from scorekeeper.book.errors import TakenBackError
from scorekeeper.book.grants import Scope, is_shared
from scorekeeper.book.journal import digest
from scorekeeper.book.leaderboard import leaderboard
from scorekeeper.book.listing import Filter
from scorekeeper.book.requests import event_change, read_signature, round_change
from scorekeeper.book.saved_rules import save_rules, saved_rules
from scorekeeper.book.series import id_of_series, rename_series
from scorekeeper.book.store import StoredGame
from scorekeeper.book.versions import round_versions
from scorekeeper.book.writes import change_game, start_game
from scorekeeper.formats.event_json import SIGNATURE_KEYS
from scorekeeper.formats.game_file import is_export, read_game_file, read_games, read_series
from scorekeeper.formats.names import read_name
from scorekeeper.formats.round_json import write_round
from scorekeeper.formats.rulesets import read_rules
from scorekeeper.formats.scored_game import by_name, write_scored_game
from scorekeeper.formats.values import (
    Json,
    load_json,
    one_of,
    optional,
    read_date,
    read_id,
    read_likely_date,
    read_object,
    read_uuid,
    required,
)
from scorekeeper.rules.changes import RecordRound
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.referee import Referee
from scorekeeper.web.access import (
    NotAllowedError,
    for_guests,
    may,
    may_in_series,
    may_watch,
    widest_scope,
)
from scorekeeper.web.forms.selection import SelectionForm
from scorekeeper.web.game_json import write_pad_rules, write_stored_game
from scorekeeper.web.lists_json import write_leaderboard, write_pad_lists, write_summary
from scorekeeper.web.loading import etag_of, requested_game, stored_id

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")

PAGE_SIZE = 50


@blueprint.post("/score")
@for_guests(Scope.SCORE)
def score() -> Json:
    body, referee = _body(), Referee()
    end_reading()
    games = [write_scored_game(file.play(referee)) for file in read_games(body)]
    return {"games": games} if is_export(body) else games[0]


@blueprint.get("/games")
def list_games() -> Json:
    asked = request.args.to_dict()
    finished = optional(asked, "finished", one_of(("true", "false")))
    day = optional(asked, "date", read_date)
    wanted = Filter(None if finished is None else finished == "true", since=day, until=day)
    games = listing.newest_games(PAGE_SIZE + 1, wanted, optional(asked, "before", read_uuid))
    following = None
    if len(games) > PAGE_SIZE:
        last = games[PAGE_SIZE - 1].id
        following = url_for(".list_games", before=last, finished=finished, date=day)
    return {"games": [write_summary(game) for game in games[:PAGE_SIZE]], "next": following}


@blueprint.get("/pad")
@for_guests(Scope.WATCH)
def for_the_pad() -> Response:
    response = jsonify(write_pad_lists())
    response.add_etag()
    response.make_conditional(request)
    return response


@blueprint.get("/standings")
@for_guests(Scope.WATCH)
def get_standings() -> Json:
    series_id = id_of_series(request.args.get("series", ""))
    if not may_in_series("watch", series_id):
        raise NotAllowedError
    table = leaderboard(
        SelectionForm(request.args).wanted_or_refused(None if may("book") else series_id)
    )
    return write_leaderboard(table)


@blueprint.put("/series/<series_id>")
def put_series(series_id: str) -> Json:
    name = required(read_object(_body(), ("name",)), "name", read_name)
    rename_series(series_id, name)
    return {"id": series_id, "name": name}


@blueprint.post("/rulesets")
def post_rulesets() -> Json:
    fields = read_object(_body(), ("rules", "replaces"))
    save_rules(optional(fields, "rules", read_rules), optional(fields, "replaces", read_rules))
    return {"rulesets": [write_pad_rules(rules) for rules in saved_rules().values()]}


@blueprint.get("/players")
def list_players() -> Json:
    return {"players": players.known_players()}


@blueprint.get("/games/<game_id>")
@for_guests(Scope.WATCH)
def get_game(game_id: str) -> Response:
    game_id = stored_id(game_id)
    head = store.poll(game_id)
    if head is None and phone_log.withdrawn_ops(game_id):
        raise TakenBackError
    if head is None or not request.if_none_match.contains_weak(etag := etag_of(game_id, *head)):
        return _game_response(requested_game(game_id), 200)
    response = Response(status=304)
    response.set_etag(etag)
    return response


@blueprint.put("/games/<game_id>")
@for_guests(Scope.SCORE)
def put_game(game_id: str) -> Response:
    if not (may("book") or any(grant.series_id for grant in g.grants)):
        raise NotAllowedError
    body = _body()
    if not may_in_series("score", id_of_series(read_series(body))):
        raise NotAllowedError
    content = {key: value for key, value in body.items() if key not in SIGNATURE_KEYS}
    game_id = _own_id(game_id, body)
    # A log's first write is the game before its rounds, and may tell of who comes or goes later.
    from_log = "from_log" in request.args
    if not from_log:
        optional(body, "date", read_likely_date)
    file = read_game_file(content, begins_history=from_log)
    if file.opening.follows and not may_watch(file.opening.follows):
        file = replace(file, opening=replace(file.opening, follows=""))
    written = start_game(
        game_id,
        file,
        digest(content),
        read_signature(body),
        from_log=from_log,
        joins_later=request.args.getlist("joins_later"),
    )
    return _game_response(written.stored, 200 if written.repeat else 201)


@blueprint.put("/games/<game_id>/rounds/<round_id>")
@for_guests(Scope.SCORE)
def put_round(game_id: str, round_id: str) -> Response:
    body = _body()
    round_id = _own_id(round_id, body)
    written = change_game(
        stored_id(game_id),
        read_signature(body, round_id),
        lambda game: round_change(game, round_id, body),
        request.args.get("stamp"),
    )
    return _game_response(written.stored, 201 if isinstance(written.change, RecordRound) else 200)


@blueprint.put("/games/<game_id>/events/<op>")
@for_guests(Scope.SCORE)
def put_event(game_id: str, op: str) -> Response:
    body = _body()
    # A write that is sent again from a log keeps its op id, which may be a digest.
    body["op"] = _own_id(op, body, "op", read_id if "from_log" in request.args else read_uuid)
    written = change_game(
        stored_id(game_id),
        read_signature(body),
        lambda game: event_change(game, body, "owner" if may("book") else "guest"),
        request.args.get("stamp"),
    )
    return _game_response(written.stored, 200 if written.repeat else 201)


@blueprint.put("/games/<game_id>/slips/<slip_id>")
@for_guests(Scope.SCORE)
def put_slip(game_id: str, slip_id: str) -> Response:
    body, game_id = _body(), stored_id(game_id)
    op = read_signature(body, _own_id(slip_id, body)).op
    is_new = slips.hand_in(game_id, op, body, request.args.get("stamp"))
    return _game_response(store.load(game_id), 201 if is_new else 200)


@blueprint.get("/games/<game_id>/rounds/<round_id>/revisions")
@for_guests(Scope.WATCH)
def list_revisions(game_id: str, round_id: str) -> Json:
    stored = requested_game(game_id)
    names = stored.game.names
    return {
        "revisions": [
            {
                "revision": revision.recorded.revision,
                **write_round(revision.recorded.entered, names),
                "scores": by_name(revision.recorded.verdict.scores, names),
                "reason": revision.step.reason or None,
                "by": revision.step.by or None,
                "at": revision.step.at.isoformat(),
                "made_at": revision.step.made_at.isoformat(),
            }
            for revision in event_log.revisions(stored, read_id(round_id))
        ]
    }


def _body() -> Json:
    return read_object(load_json(request.get_data()))


def _own_id(
    in_url: str, body: Json, key: str = "id", read: Callable[[object], str] = read_uuid
) -> str:
    own = required({key: in_url}, key, read)
    if optional(body, key, read_id) not in (None, own):
        raise InputError("the body and the address give different ids.", key)
    return own


def _game_response(stored: StoredGame, status: int) -> Response:
    ops, known_op = phone_log.ops_of(stored), request.args.get("knows")
    answer: Json = {
        "id": stored.id,
        "version": stored.version,
        "stamp": stored.stamp,
        "last_op": ops[: stored.version][-1],
        "log_token": phone_log.token_of(ops),
        "access": widest_scope(),
        "is_shared": is_shared(stored.id),
        "rematches": [
            {
                "id": row.id,
                "in_play": not (row.finished or row.binned),
                "may_open": may_watch(row.id),
            }
            for row in store.rematches_of(stored.id)
        ],
    }
    if known_op is not None and read_id(known_op) not in ops:
        answer["has_lost"] = True
    handed = slips.slips_of(stored)
    if (token := request.args.get("log_after")) is not None:
        answer["log"] = phone_log.log_after(stored, token, for_guest=not may("book"))
    versions = round_versions(stored)
    response = jsonify(
        answer | write_stored_game(stored.game, versions, handed, brief="brief" in request.args)
    )
    response.status_code = status
    response.set_etag(etag_of(stored.id, stored.stamp, stored.game.series))
    return response
