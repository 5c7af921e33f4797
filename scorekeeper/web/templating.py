"""What the templates may call."""

from collections.abc import Iterable
from functools import cache

from flask import Flask
from markupsafe import Markup

from scorekeeper.book.store import id_of_series
from scorekeeper.formats.notation import write_cards
from scorekeeper.formats.scored_game import by_name
from scorekeeper.formats.values import write_day
from scorekeeper.rules import phrases
from scorekeeper.rules.cards import ACE, JOKER, RANKS, Card
from scorekeeper.rules.formulas import hand_value, receipts
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.stakes import balances, settle_up
from scorekeeper.rules.standings import sum_of
from scorekeeper.web.navigation import LINKS
from scorekeeper.wording import sentences
from scorekeeper.wording.receipts import table_groups
from scorekeeper.wording.sample_game import sample_game


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        four_aces=[Card(ACE, suit) for suit in "SHCD"],
        balances=balances,
        hand_value=hand_value,
        id_of_series=id_of_series,
        settle_up=settle_up,
        sum_of=sum_of,
        one_of_each_rank=[Card(rank) for rank in RANKS],
        joker=JOKER,
        main_links=LINKS,
        receipts=receipts,
        table_groups=table_groups,
        sample_game=sample_game,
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
        with_names=phrases.with_names,
    )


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
