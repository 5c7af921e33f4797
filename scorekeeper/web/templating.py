"""What the templates may call."""

from collections.abc import Iterable
from functools import cache

from flask import Flask
from markupsafe import Markup

from scorekeeper.formats.notation import write_cards
from scorekeeper.formats.scored_game import by_name
from scorekeeper.formats.values import write_day
from scorekeeper.rules import phrases
from scorekeeper.rules.cards import ACE, JOKER, Card
from scorekeeper.rules.formulas import hand_value, receipts
from scorekeeper.rules.game import Game
from scorekeeper.rules.places import sides_in_order
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.round import rules_for
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.rules.stakes import balances, settle_up
from scorekeeper.rules.standings import Standings, sum_of
from scorekeeper.web.navigation import LINKS
from scorekeeper.wording import sentences
from scorekeeper.wording.receipts import lines_of, table_groups


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        four_aces=[Card(ACE, suit) for suit in "SHCD"],
        balances=balances,
        hand_value=hand_value,
        settle_up=settle_up,
        side_totals=_side_totals,
        sum_of=sum_of,
        one_of_each_rank=_one_of_each_rank,
        main_links=LINKS,
        receipts=receipts,
        lines_of=lines_of,
        table_groups=table_groups,
        rules_for=rules_for,
        say=sentences,
    )
    app.jinja_env.tests["house_scored"] = lambda r: r.scoring != PRESETS[r.preset].scoring
    app.jinja_env.filters.update(
        average=sentences.average,
        percent=sentences.percent,
        by_name=by_name,
        card=card_face,
        cards=card_faces,
        counted=phrases.counted,
        day=write_day,
        enumerated=enumerate,
        gain=phrases.gain,
        money=phrases.money,
        notation=write_cards,
        listed=phrases.listed,
        figure=phrases.figure,
        signed=phrases.signed,
        wild_in_words=phrases.wild_in_words,
        with_names=phrases.with_names,
    )


def _one_of_each_rank(rules: Ruleset) -> list[Card]:
    cards = [Card(rank) for rank in rules.ranks]
    return [*cards, JOKER] if rules.jokers else cards


def _side_totals(game: Game, result: Standings) -> dict[tuple[str, ...], int]:
    """The total of each team, or of each player alone: by place, and until then by seating."""
    sides = sides_in_order(game, result) if result.outcome else game.sides
    return {tuple(game.names[seat] for seat in side): result.total_of(side) for side in sides}


def card_faces(cards: Iterable[Card]) -> Markup:
    return Markup(f'<span class="cards">{"".join(map(card_face, cards))}</span>')


@cache
def card_face(card: Card) -> Markup:
    """A card's HTML. It is cached, unlike a macro, since a page draws hundreds of cards."""
    if card == JOKER:
        return Markup('<span class="card joker" role="img" aria-label="joker">★<i>JKR</i></span>')
    return Markup(
        '<span class="card suit-{}" role="img" aria-label="{}">{}<i>{}</i></span>'
    ).format(card.suit or "none", card.spoken, card.letter, card.symbol and f"{card.symbol}\ufe0e")
