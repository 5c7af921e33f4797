"""Everything that can happen to a game, each a pure step from one game to the next.

A change's type and field names are stored in the scorebook's events: add to them, never rename.
"""

from scorekeeper.rules.changes.base import Change
from scorekeeper.rules.changes.disputes import CloseDispute, OpenDispute, find_dispute
from scorekeeper.rules.changes.keeping import (
    RenameSeat,
    SetAside,
    SetBinned,
    SetDetails,
    SetSeries,
    SetStake,
)
from scorekeeper.rules.changes.rounds import (
    CorrectRound,
    InsertRound,
    RecordRound,
    RestoreRound,
    VoidRound,
    find_round,
    lineage,
)
from scorekeeper.rules.changes.seats import (
    AddPlayer,
    RemovePlayer,
    ReplacePlayer,
    SetDealer,
    SetPresence,
    SetSeating,
    SetStartingScore,
)
from scorekeeper.rules.changes.table import EndGame, ResumeGame, SetOptions, SwitchRules

__all__ = [
    "AddPlayer",
    "Change",
    "CloseDispute",
    "CorrectRound",
    "EndGame",
    "InsertRound",
    "OpenDispute",
    "RecordRound",
    "RemovePlayer",
    "RenameSeat",
    "ReplacePlayer",
    "RestoreRound",
    "ResumeGame",
    "SetAside",
    "SetBinned",
    "SetDealer",
    "SetDetails",
    "SetOptions",
    "SetPresence",
    "SetSeating",
    "SetSeries",
    "SetStake",
    "SetStartingScore",
    "SwitchRules",
    "VoidRound",
    "find_dispute",
    "find_round",
    "lineage",
]
