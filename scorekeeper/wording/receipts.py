"""One player's score in one round, laid out as evidence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.rules.cards import LOW, Cards, shown
from scorekeeper.rules.errors import NotFoundError
from scorekeeper.rules.flags import Code, tables_are_known
from scorekeeper.rules.formulas import Line, Receipt, hand_value, receipts
from scorekeeper.rules.game import Game, RecordedRound
from scorekeeper.rules.phrases import (
    listed,
    signed,
    standing_for,
    wild_in_words,
    with_names,
    written_sum,
)
from scorekeeper.rules.round import rules_for
from scorekeeper.rules.ruleset import Ruleset, wild_rank_of
from scorekeeper.rules.search.aces import by_its_group, tabled_aces
from scorekeeper.rules.search.declaration import arrange_show
from scorekeeper.rules.standings import standings, sum_of
from scorekeeper.wording.rulebook import rulebook
from scorekeeper.wording.rulings import kind_in_a_show
from scorekeeper.wording.sentences import added_up, rejoin_in_words


@dataclass(frozen=True)
class Group:
    cards: Cards
    caption: str = ""
    question: Cards = ()
    """What to show the referee, to ask whether these cards were melded."""
    label: str = ""
    """A shorter caption, for use where a whole game is shown."""
    is_stray: bool = False


@dataclass(frozen=True)
class Part:
    heading: str
    points: int | None
    """None for cards that are shown for the record and count for nothing here."""
    groups: Sequence[Group] = ()


@dataclass(frozen=True)
class Evidence:
    heading: str
    score: int
    parts: tuple[Part, ...]
    sum: str
    remarks: tuple[str, ...]
    rules: Ruleset
    """The game's rules, with whatever was wild in the round."""
    rule_anchor: str
    rule: str


def evidence(
    game: Game, recorded: RecordedRound, seat: int, handed_in: Sequence[int] = ()
) -> Evidence:
    rules, entered, names = rules_for(game.rules, recorded.entered), recorded.scored, game.names
    if seat not in entered.played:
        raise NotFoundError("That player has no score in this round.")
    entry, lines = entered.played[seat], lines_of(game, receipts(rules, entered), seat)
    parts = [_part(game, recorded, line) for line in lines]
    if not rules.traits.counts_tables and entry.table_cards:
        parts.append(
            Part(
                "Melds" if rules.traits.needs_sequences else "Own table",
                None,
                table_groups(game, recorded, seat),
            )
        )
    if rules.traits.ends_by_knock:
        parts += [
            Part(f"{names[other]}’s table", None, table_groups(game, recorded, other))
            for other, theirs in entered.played.items()
            if other != seat and theirs.table_cards
        ]
    if (entry.hand or entry.hand_points) and all(line.kind != "hand" for line in lines):
        held = (Group(entry.hand),) if entry.hand else ()
        parts.append(Part(f"Own hand, worth {hand_value(rules, entry)}", None, held))

    row = next((row for row in standings(game).rows if row.recorded is recorded), None)
    remarks = [with_names(flag.text, names) for flag in (row or recorded.verdict).flags]
    if row is None:
        remarks.append("This round is voided, so it does not count.")
    if entry.score is not None and rules.traits.has_cards:
        remarks.append("This was given only as a score, so there are no cards to check.")
    remarks += _wild_rank(rules, recorded)
    remarks += _wilds(recorded, seat)
    if rules.counts_low_aces:
        remarks += _aces(rules, recorded, seat)
    if rules.traits.ends_by_knock:
        remarks += _showdown(game, recorded)
    if rules.traits.needs_sequences:
        remarks += _declaration(rules, recorded, seat)
    if row and seat in row.rejoined:
        remarks.append(rejoin_in_words(game, row, seat))
    if handed_in:
        remarks.append(f"{listed(names[one] for one in handed_in)} handed in their own cards.")
    remarks += [f"Note: {note}" for note in (entry.note, entered.note) if note]
    by_gaps = not rules.traits.counts_own_hand and entered.finisher is None and entry.score is None
    anchor = "empty-stock" if by_gaps else "scoring"
    return Evidence(
        heading=f"{game.scorer_name(seat)}’s score in round {game.number_of(recorded.id)}",
        score=sum_of(game.scorer_of(seat), recorded.verdict.scores),
        parts=tuple(parts),
        sum=written_sum([line.points for line in lines]),
        remarks=tuple(remarks),
        rules=rules,
        rule_anchor=anchor,
        rule=rulebook(rules)[anchor].sentences[0],
    )


def lines_of(game: Game, by_seat: Mapping[int, Receipt], seat: int) -> Receipt:
    """The lines that add up to a player's score, or to their team's where it has only one."""
    if not game.scores_by_team:
        return by_seat[seat]
    lines = (line for member in game.side_of(seat) for line in by_seat.get(member, ()))
    return tuple(line for line in lines if line.points) or by_seat[seat]


def _wild_rank(rules: Ruleset, recorded: RecordedRound) -> Iterator[str]:
    if wild := recorded.entered.wild:
        worth = "keeps its value" if rules.wild_value is None else f"counts {rules.wild_value}"
        yield f"In this round {wild_in_words(wild)}, and each {worth}."
    elif rules.wild and rules.wild_value is not None:
        yield f"A wild card counts {rules.wild_value}, unless it is a joker."


def _wilds(recorded: RecordedRound, seat: int) -> Iterator[str]:
    for placed in recorded.verdict.arrangement.wilds:
        if placed.seat == seat and placed.stands_for:
            yield f"{standing_for(placed.card, placed.stands_for)}."


def _aces(rules: Ruleset, recorded: RecordedRound, seat: int) -> Iterator[str]:
    written, settled = (r.played[seat].table or () for r in (recorded.entered, recorded.scored))
    arrangement = recorded.verdict.arrangement
    is_legal = (
        arrangement.checked and not arrangement.loose and tables_are_known(rules, recorded.entered)
    )
    for (_, group, at), ace in tabled_aces({seat: written}, rules):
        mark = settled[group][at].mark
        if ace.mark:
            why = "as it was marked"
        elif by_its_group(ace, written[group], rules):
            why = "by the meld that it was entered in"
        elif not is_legal:
            why = "as the table does not show where it lay"
        else:
            why = "as the table is legal " + ("only with it low" if mark == LOW else "with it high")
        yield f"{shown([ace])} counts {mark}, for {rules.value(settled[group][at])}, {why}."


def _declaration(rules: Ruleset, recorded: RecordedRound, seat: int) -> Iterator[str]:
    if cut := recorded.entered.cut:
        yield f"The cut was {shown([cut])}, so every {wild_rank_of(cut)} is wild and counts 0."
    if cards := recorded.entered.played[seat].cards:
        lack = arrange_show(cards, rules).lack
        yield f"No arrangement counts less: {lack}." if lack else "This is a valid show."


def _showdown(game: Game, recorded: RecordedRound) -> Iterator[str]:
    knocker, scored = recorded.entered.out, recorded.scored
    whole = [seat for seat, entry in recorded.entered.played.items() if entry.cards is not None]
    if whole:
        whose = listed(f"{game.names[seat]}’s" for seat in whole)
        yield f"The referee arranged {whose} cards for the least deadwood."
    if knocker is not None and any(seat != knocker for seat in whole):
        if not hand_value(rules_for(game.rules, scored), scored.played[knocker]):
            yield "Nothing is laid off on a gin."
        elif all(meld.owner != knocker for meld in recorded.verdict.arrangement.melds):
            yield f"{game.names[knocker]}’s melds are unknown, so nothing was laid off."


def table_groups(game: Game, recorded: RecordedRound, seat: int) -> list[Group]:
    """A player's own melds, then their lay-offs, then any cards in no meld."""
    arrangement = recorded.verdict.arrangement
    own, laid_off = [], []
    for meld in arrangement.melds:
        if meld.owner == seat and game.rules.traits.needs_sequences:
            kind = kind_in_a_show(meld.cards, meld.faces)
            own.append(Group(meld.cards, kind, meld.cards, kind))
        elif meld.owner == seat:
            own.append(Group(meld.cards_of(seat), meld.kind, meld.cards))
        elif cards := meld.cards_of(seat):
            onto = f"on {game.names[meld.owner]}’s {meld.kind}"
            caption = f"laid off {onto} {shown(meld.cards_of(meld.owner))}"
            laid_off.append(Group(cards, caption, meld.cards, onto))
    if loose := arrangement.loose_of(seat):
        illegal = any(flag.code is Code.NOT_MELDED for flag in recorded.verdict.flags)
        stray = "in no meld" if illegal else ""
        laid_off.append(Group(loose, stray or "not checked", loose, stray, illegal))
    return own + laid_off


def _part(game: Game, recorded: RecordedRound, line: Line) -> Part:
    heading = with_names(line.text, game.names)
    if line.kind == "table" and line.cards:
        return Part(heading, line.points, table_groups(game, recorded, line.seat))
    if line.kind in ("table", "hand", "taken") and not line.cards:
        heading += ", typed as points" if line.points else ", empty"
    return Part(heading, line.points, (Group(line.cards),) if line.cards else ())


def write_evidence(game: Game, found: Evidence) -> str:
    """The evidence as plain text, for a group chat."""
    lines = [f"{found.heading}: {signed(found.score)}"]
    for part in found.parts:
        lines.append(part.heading + ("" if part.points is None else f": {signed(part.points)}"))
        for group in part.groups:
            values = added_up(found.rules, group.cards)
            caption = f" ({group.caption})" if group.caption else ""
            lines.append(f"  {shown(group.cards)}{caption}: {values}")
    lines += [f"Score: {found.sum}", *found.remarks, f"{game.rules.name}: {found.rule}"]
    return "\n".join(lines)
