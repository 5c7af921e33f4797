/**
 * A game's settings: when it ends, what it is called, and what it is played for.
 *
 * @import { NewWrite } from "../scoring/writes.js"
 * @import { Game } from "../types.js"
 * @import { Form } from "../ui/form.js"
 */

import { button, field, h } from "../../dom.js";
import { today } from "../../words.js";
import { HOUSE_RULES, LIMITS } from "../presets.js";
import { applyWrite } from "../scoring/changes.js";
import { applies } from "../scoring/house-rules.js";
import { latest } from "../sync/games.js";
import { queue } from "../sync/outbox.js";
import { seriesNamed } from "../sync/series.js";
import { movedFigures } from "../ui/change-preview.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { dialogForm, textInput } from "../ui/form.js";
import { confirmBin } from "./ending.js";
import {
  seriesField,
  seriesIn,
  stakeFields,
  stakeForm,
  stakeIn,
  stakeProblem,
} from "./played-for.js";
import { renameSeriesButton } from "./rename-series.js";
import { formOfRules, readRules, ruleField } from "./rule-fields.js";

const FIRST_DAY = "1900-01-01";

/** @param {Form} form */
export function titleFields(form) {
  const text = { maxlength: LIMITS.title, placeholder: "Optional" };
  return h(
    "div",
    { class: "pair" },
    field("Title", textInput(form, "title", text)),
    field("Place", textInput(form, "place", text)),
  );
}

/** @param {Game} opened */
export function openSettings(opened) {
  const { title, place, date, series, stake, ruleset } = opened;
  const options = HOUSE_RULES.filter((rule) => rule.is_option && applies(rule, ruleset));
  const first = {
    ...formOfRules(ruleset),
    title,
    place,
    date: date ?? "",
    series: series ?? "",
    ...stakeForm(stake),
  };
  /** @type {Form} */
  const form = { ...first };
  const isOwn = opened.access === "book";
  /** @param {string[]} keys */
  const isChanged = (...keys) => keys.some((key) => form[key] !== Reflect.get(first, key));

  /** Returns writes for only what was changed here, so that other phones' changes stay. */
  function changes() {
    const changedOptions = options.filter(({ key }) => isChanged(key));
    const { settings, problem } = readRules(form, changedOptions);
    /** @type {NewWrite[]} */
    const writes = [];
    if (changedOptions.length && !problem) writes.push({ type: "set_options", ...settings });
    if (isChanged("title", "place", "date")) {
      writes.push({
        type: "set_details",
        title: form.title.trim(),
        place: form.place.trim(),
        date: form.date || null,
      });
    }
    if (isChanged("series")) writes.push({ type: "set_series", series: seriesIn(form) });
    if (isChanged("stakeAGame", "stakeAPoint"))
      writes.push({ type: "set_stake", stake: stakeIn(form) });
    const isEndless = ruleset.elimination && settings.target === null;
    return {
      writes,
      problem:
        problem ||
        stakeProblem(form) ||
        (isEndless ? "Players go out at the target, so give one." : ""),
    };
  }

  function send() {
    const { writes, problem } = changes();
    if (problem) return problem;
    queue(opened.id, ...writes);
    closeDialog();
  }

  openDialog("Settings", () => {
    const game = latest(opened);
    const { writes, problem } = changes();
    const isLeavingLast = isChanged("series") && seriesNamed(series)?.games === 1;
    const fields = [
      h(
        "div",
        { class: "pair ends" },
        options.map((rule) => ruleField(form, rule, ruleset)),
      ),
      h(
        "div",
        { class: "stack tight", role: "status" },
        !problem && movedFigures(game, writes.reduce(applyWrite, game)),
      ),
      isOwn && [
        titleFields(form),
        field(
          "Date",
          textInput(form, "date", {
            type: "date",
            min: FIRST_DAY,
            max: [today(-1), first.date].sort().at(-1),
          }),
        ),
        seriesField(form),
        isLeavingLast &&
          h("p", { class: "muted small" }, `Moving its only game ends ${series}, and its links.`),
      ],
      stakeFields(form),
      h(
        "p",
        { class: "muted small" },
        "Each loser pays so much for the game, and so much for each point behind the winner.",
      ),
    ];
    const footer =
      isOwn &&
      h(
        "div",
        { class: "row centred" },
        renameSeriesButton(series),
        button("Put it in the bin", () => confirmBin(game), "quiet"),
      );
    return dialogForm(form, fields, "Save", send, footer);
  });
}
