/**
 * The form that starts a game. It shows the players, the game and the target, and folds the rest
 * away under a line that says all that is in it.
 *
 * @import { Game, GameFile, Ruleset } from "../types.js"
 * @import { Form } from "../ui/form.js"
 * @import { Seating } from "./players-picker.js"
 */

import { button, field, h } from "../../dom.js";
import { sameName, stakeInWords, tidyName, today } from "../../words.js";
import { LIMITS, PRESETS } from "../presets.js";
import { names } from "../scoring/deal.js";
import { houseRule, presetNamed, rulesetFrom } from "../scoring/house-rules.js";
import { takesTeams, whyUnplayable } from "../scoring/playable.js";
import { rulesOf, traits } from "../scoring/rules.js";
import { currentGame, isOwner, summaries } from "../sync/games.js";
import { sameAgain } from "../sync/start.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { chip, choiceInput, dialogForm, editing, numberInput, textInput } from "../ui/form.js";
import { beginGame } from "./begin-game.js";
import { gamePicker } from "./game-picker.js";
import {
  knownSeries,
  seriesField,
  seriesIn,
  stakeFields,
  stakeForm,
  stakeIn,
  stakeProblem,
} from "./played-for.js";
import {
  addTypedPlayer,
  playerFields,
  seatingForm,
  teamFields,
  teamsIn,
} from "./players-picker.js";
import { readRules } from "./rule-fields.js";
import { openRulesEditor } from "./rules-editor.js";
import { titleFields } from "./settings.js";

const POOLS = ["101", "201"];

/**
 * @typedef {Seating & {rules: Ruleset, dealer: string, typed: Form, source: Game | null}} NewGame
 * `typed` holds only what was typed or picked. `source` is the game whose series carries on.
 */

/**
 * The form opens filled in from the latest game.
 * @param {{rematchOf?: Game, rules?: Ruleset}} [given]
 */
export function openNewGame({ rematchOf, rules } = {}) {
  const last = rematchOf ?? currentGame(summaries()[0]?.id ?? "");
  const before = last && sameAgain(last);
  // Without a rematch, a series and its stake carry on only while it is still being played.
  const isOngoing = Boolean(last?.series) && (last?.date ?? "") >= today(6);
  /** @type {NewGame} */
  const form = {
    ...seatingForm(before?.players ?? [], before?.teams ?? []),
    rules: rules ?? (before ? rulesetFrom(before.rules ?? {}) : PRESETS[0]),
    dealer: before?.first_dealer ?? "",
    typed: { title: "", place: rematchOf?.place ?? "" },
    source: rematchOf || isOngoing ? last : null,
  };

  function send() {
    addTypedPlayer(form);
    const { file, problem } = gameIn(form);
    if (problem) return problem;
    closeDialog();
    beginGame(file, rematchOf);
  }
  const open = () =>
    openDialog("New game", () => dialogForm(form, fields(form, open), "Start the game", send));
  open();
}

/**
 * Returns the form's texts. Each that has not been typed follows the rules or the last game.
 * @type {(form: NewGame) => Form}
 */
function textsOf({ rules, players, source, typed }) {
  const returning = players.filter(
    (name) => source && names(source).some((other) => sameName(other, name)),
  );
  const carried = returning.length > players.length / 2 ? source : null;
  const offered = {
    target: String(rules.target ?? ""),
    rounds: String(rules.rounds ?? ""),
    name: rules.name === presetNamed(rules.preset).name ? "" : rules.name,
    // A guest's game has to be in one of their series.
    series: carried?.series ?? (isOwner() ? "" : (knownSeries()[0] ?? "")),
    ...stakeForm(carried?.stake),
  };
  // What is put in one of these texts is stored among the typed ones.
  return new Proxy(typed, {
    get: (own, key) => Reflect.get(own, key) ?? Reflect.get(offered, key),
  });
}

/** @param {NewGame} form */
function rulesIn(form) {
  const texts = textsOf(form);
  const { settings, problem } = readRules(texts, [houseRule("target"), houseRule("rounds")]);
  const name = traits(form.rules).has_cards
    ? form.rules.name
    : tidyName(texts.name) || presetNamed(form.rules.preset).name;
  return { rules: rulesetFrom({ ...rulesOf(form.rules), ...settings, name }), problem };
}

/** @type {(form: NewGame) => {file: GameFile, problem: string | undefined}} */
function gameIn(form) {
  const [texts, { rules, problem }, { players }] = [textsOf(form), rulesIn(form), form];
  const teams = takesTeams(rules) ? teamsIn(form) : [];
  const file = {
    players,
    rules: rulesOf(rules),
    teams: teams.length ? teams : undefined,
    first_dealer: players.includes(form.dealer) ? form.dealer : players[0],
    series: seriesIn(texts),
    stake: stakeIn(texts),
    title: texts.title.trim(),
    place: texts.place.trim(),
  };
  return {
    file,
    problem: problem || whyUnplayable(rules, players.length, teams) || stakeProblem(texts),
  };
}

/** @type {(form: NewGame, reopen: () => void) => Parameters<typeof dialogForm>[1]} */
function fields(form, reopen) {
  const [texts, { file }] = [textsOf(form), gameIn(form)];
  const { rules, players } = form;
  const { has_cards, has_drops } = traits(rules);
  /** @param {Ruleset} edited */
  function useRules(edited) {
    form.rules = edited;
    for (const key of ["target", "rounds", "name"]) delete form.typed[key];
    reopen();
  }
  /** @param {Ruleset} picked */
  function pickGame(picked) {
    form.rules = picked;
    // A card game has no field for its rounds here, so a number that was typed could not be changed.
    if (traits(picked).has_cards) delete form.typed.rounds;
  }
  const editRules = () =>
    openRulesEditor(rulesIn(form).rules, {
      verb: "Use these rules",
      players: players.length,
      done: useRules,
      back: reopen,
    });
  const draw = editing(() => (form.dealer = players[Math.floor(Math.random() * players.length)]));
  /** @param {string} key */
  const endField = (key) => {
    const { label, blank } = houseRule(/** @type {keyof Ruleset} */ (key));
    return field(label, numberInput(texts, key, { placeholder: blank }));
  };
  const dealer = choiceInput(
    { dealer: file.first_dealer },
    "dealer",
    players.map((name) => [name, name]),
    {
      onchange: editing(({ value }) => (form.dealer = value)),
    },
  );
  return [
    playerFields(form),
    h(
      "div",
      { class: "game-and-target" },
      field("Game", gamePicker(rules, pickGame)),
      endField("target"),
    ),
    has_drops &&
      h(
        "div",
        { class: "names" },
        POOLS.map((points) =>
          chip(`Pool of ${points}`, texts.target === points, () => (texts.target = points)),
        ),
      ),
    !has_cards &&
      h(
        "div",
        { class: "game-and-target", "data-key": "any game" },
        field(
          "Its name",
          textInput(texts, "name", { maxlength: LIMITS.name, placeholder: "Such as Canasta" }),
        ),
        endField("rounds"),
      ),
    h("p", { class: "muted small" }, rules.notes.join(" ") || rules.summary),
    h("p", { class: "carried small", role: "status" }, foldedAway(file, rulesIn(form).rules)),
    h(
      "div",
      { class: "row apart" },
      button("House rules", editRules, "quiet"),
      players.length > 1 && button("Draw the dealer", draw, "quiet", { "data-repeats": true }),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Teams, stakes and more"),
      h(
        "div",
        { class: "stack tight" },
        field("Deals first", dealer),
        takesTeams(rules) && teamFields(form),
        seriesField(texts),
        stakeFields(texts),
        titleFields(texts),
      ),
    ),
  ];
}

/**
 * Returns in words all that the folded fields hold, so that nothing is carried over unseen.
 * @type {(file: GameFile, rules: Ruleset) => string}
 */
function foldedAway({ first_dealer, teams, series, stake, place }, { rounds }) {
  const facts = [
    first_dealer && `${first_dealer} deals first.`,
    rounds && `Rounds: ${rounds}.`,
    teams && `Teams: ${teams.map((team) => team.join(" & ")).join(" against ")}.`,
    series && `Series: ${series}.`,
    stake && `Stakes: ${stakeInWords(stake)}.`,
    place && `Place: ${place}.`,
  ];
  return facts.filter(Boolean).join(" ");
}
