"""A question for the referee."""

from wtforms import Form, RadioField, SelectChoice, SelectField

from scorekeeper.formats.notation import read_cards, read_groups
from scorekeeper.formats.round_json import read_one_card, read_rank
from scorekeeper.rules.errors import InputError
from scorekeeper.rules.presets import DEFAULT_PRESET
from scorekeeper.rules.ruleset import CARDS_IN_A_SHOW, Ruleset
from scorekeeper.web.forms.fields import ReadField
from scorekeeper.wording import rulings

_ABOUT_CARDS = {
    "meld": rulings.is_it_a_meld,
    "best": rulings.what_is_the_best_to_meld,
}


class QuestionForm(Form):
    question = RadioField(
        "Question",
        choices=[
            SelectChoice("meld", "Is this a meld?"),
            SelectChoice("lay-off", "Can I lay these off?"),
            SelectChoice("worth", "What are these worth?"),
            SelectChoice("best", "What is best to meld?"),
        ],
        default="meld",
    )
    cards = ReadField("Cards", read_groups)
    onto = ReadField("On this meld", read_cards)
    cut = ReadField("The cut, in Indian Rummy", read_one_card)
    wild = ReadField("The round’s wild rank, if it has one", read_rank)
    preset = SelectField("Rules", default=DEFAULT_PRESET)

    def ruling(self, rules: Ruleset) -> rulings.Ruling:
        cards = tuple(card for group in self.cards.value or () for card in group)
        if not cards:
            raise InputError("type the cards to ask about.")
        if not rules.traits.has_cards:
            raise InputError(f"{rules.name} keeps only numbers, so there are no cards to rule on.")
        if rules.traits.needs_sequences and self.question.data in _ABOUT_CARDS:
            is_whole_hand = len(cards) == CARDS_IN_A_SHOW
            if is_whole_hand or self.question.data == "best":
                if not (is_whole_hand and self.cut.value):
                    raise InputError("give the cut and all thirteen cards.")
                return rulings.is_it_a_show(cards, rules)
        if self.question.data == "worth":
            return rulings.what_are_they_worth(self.cards.value, rules)
        if self.question.data in _ABOUT_CARDS:
            return _ABOUT_CARDS[self.question.data](cards, rules)
        if not self.onto.value:
            raise InputError("give the meld that they would be laid off on.")
        return rulings.can_it_be_laid_off(cards, self.onto.value, rules)
