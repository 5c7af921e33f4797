"""What every change is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from scorekeeper.rules.game import Game
from scorekeeper.rules.referee import Referee


@dataclass(frozen=True)
class Change(ABC):
    type: ClassVar[str]

    @abstractmethod
    def apply(self, game: Game, referee: Referee) -> Game: ...
