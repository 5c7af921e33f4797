"""What a corrected round was before, so that the pad can tell who changed it with no signal."""

from collections import defaultdict
from contextlib import suppress
from datetime import UTC

from scorekeeper.book.database import end_reading
from scorekeeper.book.event_log import entries_of
from scorekeeper.book.journal import Signature
from scorekeeper.book.store import StoredGame
from scorekeeper.formats.round_json import write_round
from scorekeeper.formats.scored_game import by_name
from scorekeeper.formats.values import Json, without_none
from scorekeeper.rules.changes import CorrectRound, InsertRound, RecordRound, lineage
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Scorer
from scorekeeper.rules.refusals import refuse_unscorable
from scorekeeper.rules.round import Round


def round_versions(stored: StoredGame) -> dict[str, list[Json]]:
    """The versions of each corrected or undone round by its id, the oldest first."""
    game = stored.game
    wanted = [*(one.id for one in game.live_rounds if one.is_corrected), *game.undone]
    lineages = {round_id: lineage(game, round_id) for round_id in wanted}
    events = entries_of(stored.id, {one for ids in lineages.values() for one in ids})
    end_reading()
    own, scorer = defaultdict(list), Scorer()
    for event in events:
        if isinstance(change := event.content, RecordRound | InsertRound | CorrectRound):
            version = _scored(game, change.entered, scorer) | _signed(event.signature)
            own[change.round_id].append({"id": change.round_id, **version})
    return {key: [version for one in ids for version in own[one]] for key, ids in lineages.items()}


def _scored(game: Game, entered: Round, scorer: Scorer) -> Json:
    written = write_round(entered, game.names)
    with suppress(InputError):  # The version may have been entered under other rules.
        refuse_unscorable(game.rules, entered, game.names)
        verdict = scorer.judge(game.rules, entered, decks=1)
        written["scores"] = by_name(verdict.scores, game.names)
        written |= without_none(
            settled=verdict.settled and write_round(verdict.settled, game.names)
        )
    return written


def _signed(signature: Signature) -> Json:
    made_at = (signature.made_at or signature.at).replace(tzinfo=UTC)
    return {"by": signature.by, "reason": signature.reason, "made_at": made_at.isoformat()}
