"""The parts of the rule book that differ in Indian Rummy, by their anchors."""

from scorekeeper.rules.phrases import listed, signed
from scorekeeper.rules.ruleset import Ruleset
from scorekeeper.wording.house_rule_notes import wild_cards


def declaration_rules(rules: Ruleset) -> dict[str, list[str]]:
    always = wild_cards(rules)
    return {
        "melds": [
            "A set is three or four cards of one rank with no suit twice, and a sequence is three "
            "or more cards in order in one suit.",
            "A sequence is pure if no card in it stands for another. A card of the wild rank may "
            "lie in its own place and keep it pure.",
        ],
        "lay-offs": ["Nothing is laid down or laid off during play."],
        "wild-cards": [
            "One card is cut, and its rank is wild for the round. If it is a joker, aces are wild.",
            "A wild card stands for any card, and counts 0.",
            f"Always wild: {listed(always)}." if always else "",
        ],
        "going-out": [
            "You may declare once all thirteen cards are in melds, with two sequences of which one "
            "is pure.",
            f"You may drop out of a round for {rules.first_drop} before your first draw, or for "
            f"{rules.middle_drop} after it. A wrong show costs {rules.full_count}.",
        ],
        "scoring": [
            "Whoever declares scores 0, and the others score their cards in no meld, up to "
            f"{rules.full_count}.",
            "With no pure sequence, every card counts.",
            "With a pure sequence but no second sequence, "
            + ("all other cards count." if rules.spare_lone_sequence else "every card counts too."),
            f"Declaring then changes your score by {signed(-rules.out_bonus)}."
            if rules.out_bonus
            else "",
            "Tables differ. Many play drops of 25 and 50 or pools of 101 or 250, or count every "
            "card without a second sequence. House rules can set each of these.",
        ],
        "empty-stock": ["When the stock runs out, shuffle the discards into a new stock."],
    }
