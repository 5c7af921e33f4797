/**
 * The forms that add a latecomer, and that change who has a seat or what they started with.
 *
 * @import { Game, Seat } from "../types.js"
 * @import { Form } from "../ui/form.js"
 */

import { button, field, h, named } from "../../dom.js";
import { figure, sameName, tidyName, wholeNumberIn } from "../../words.js";
import { LIMITS } from "../presets.js";
import { inGame, names, sideOf, teamsOf } from "../scoring/deal.js";
import { traits } from "../scoring/rules.js";
import { standings } from "../scoring/standings.js";
import { knownPlayers, latest } from "../sync/games.js";
import { queue } from "../sync/outbox.js";
import { choice, closeDialog, openDialog } from "../ui/dialog.js";
import { choiceInput, dialogForm, editing, textInput } from "../ui/form.js";

const MOST_NEWCOMERS_OFFERED = 6;

/** @param {string} typed */
export const usualSpelling = (typed) =>
  knownPlayers().find((other) => sameName(other, typed)) ?? tidyName(typed);

/** @param {Form} form */
const nameField = (form) =>
  field("Name", textInput(form, "name", { maxlength: LIMITS.name, autocapitalize: "words" }));

/** @param {Form} form */
const scoreIn = (form) => wholeNumberIn(form.score || "0");

/** @type {(game: Game, form: Form, others: string[]) => string | undefined} */
function problemWith({ ruleset: { target } }, form, others) {
  const [name, score] = [tidyName(form.name), scoreIn(form)];
  if (!name) return "Give the player a name.";
  if (others.some((other) => sameName(other, name))) return `${name} is already in this game.`;
  if (Number.isNaN(score) || Math.abs(score) > LIMITS.points)
    return `“${form.score}” is not a whole number within ±9,999.`;
  if (target !== null && score >= target && form.questionedScore !== score) {
    form.questionedScore = score;
    return `The game is played to ${target}. Should ${name} really start on ${score}? If so, tap again.`;
  }
}

/** @param {Game} game */
export function openAddPlayer(game) {
  const seated = names(game);
  const result = standings(game);
  const totals = inGame(game)
    .filter((name) => !result.pool.out.has(name))
    .map((name) => result.totals.get(name) ?? 0);
  /** @param {string[]} team */
  const playersLeft = (team) => team.filter((name) => inGame(game).includes(name)).length;
  const teams = teamsOf(game).sort((one, other) => playersLeft(one) - playersLeft(other));
  const { lowest_wins } = traits(game.ruleset);
  // Where lowest wins, a latecomer who started at 0 would be in the lead.
  const offeredScore = lowest_wins && totals.length ? Math.max(...totals) : 0;
  const lowest = lowest_wins || !totals.length ? 0 : Math.min(...totals);
  const form = {
    name: "",
    leftOf: seated.at(-1),
    partner: teams[0]?.[0],
    score: String(offeredScore),
  };
  const others = knownPlayers()
    .filter((known) => !seated.some((name) => sameName(name, known)))
    .slice(0, MOST_NEWCOMERS_OFFERED);

  function send() {
    const problem = problemWith(game, form, names(latest(game)));
    if (problem) return problem;
    const { leftOf: left_of, partner } = form;
    queue(game.id, {
      type: "add_player",
      name: usualSpelling(form.name),
      left_of,
      partner,
      starting_score: scoreIn(form),
    });
    closeDialog();
  }

  openDialog("Add a player", () => {
    const fields = [
      h(
        "div",
        { class: "row chips" },
        others.map((other) =>
          button(
            named(other, others),
            editing(() => (form.name = other)),
          ),
        ),
      ),
      nameField(form),
      field(
        "Sits on the left of",
        choiceInput(
          form,
          "leftOf",
          seated.map((name) => [name, name]),
        ),
      ),
      teams.length > 0 &&
        field(
          "Joins the team of",
          choiceInput(
            form,
            "partner",
            teams.map((team) => [team[0], team.join(" & ")]),
          ),
        ),
      field("Starting score", textInput(form, "score")),
      lowest !== 0 &&
        button(
          `Same as the lowest: ${figure(lowest)}`,
          editing(() => (form.score = String(lowest))),
        ),
    ];
    return dialogForm(form, fields, "Add the player", send);
  });
}

/** @type {(game: Game, seat: Seat) => void} */
export function openSeat(game, { name, starting_score, has_played }) {
  const form = { name, score: String(starting_score), questionedScore: starting_score };

  function send() {
    const problem = problemWith(
      game,
      form,
      names(game).filter((other) => other !== name),
    );
    if (problem) return problem;
    const typed = tidyName(form.name);
    if (scoreIn(form) !== starting_score)
      queue(game.id, { type: "set_starting_score", name, score: scoreIn(form) });
    const newcomer = sameName(typed, name) ? typed : usualSpelling(typed);
    if (typed !== name) queue(game.id, { type: "replace_player", name, with: newcomer });
    closeDialog();
  }

  const isNeeded =
    has_played ||
    game.seats.length <= 2 ||
    (teamsOf(game).length === 2 && sideOf(game, name).length === 1) ||
    game.rounds.some(({ scores }) => Object.hasOwn(scores, name));
  const remove = () => queue(game.id, { type: "remove_player", name });
  openDialog(name, () => {
    const fields = [
      nameField(form),
      h(
        "p",
        { class: "muted small" },
        "Another name takes over this seat and its scores, in this game only.",
      ),
      field("Starting score", textInput(form, "score")),
    ];
    return dialogForm(
      form,
      fields,
      "Save",
      send,
      !isNeeded && choice("Remove from the game", remove, "quiet"),
    );
  });
}
