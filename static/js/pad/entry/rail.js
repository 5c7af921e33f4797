/**
 * The players beside the deck, each with their score so far. A slip has only its owner.
 *
 * @import { Round } from "../types.js"
 * @import { LiveRound, Player } from "./live-round.js"
 */

import { h, named, namedSide } from "../../dom.js";
import { signed } from "../../words.js";
import { scoreHolders, scoresByTeam, sideOf } from "../scoring/deal.js";
import { hasWholeHands, scoreRound } from "../scoring/formulas.js";
import { traits } from "../scoring/rules.js";
import { control } from "./control.js";
import { hasEntry } from "./draft.js";
import { change, goTo } from "./editing.js";
import { currentPlayer, namesTakingPart } from "./live-round.js";
import { askWhichEntry, differingSlips } from "./slip-questions.js";
import { firstStep } from "./steps.js";
import { restartPlayer } from "./tools.js";

const ONE_COLUMN_HOLDS = 7;
const NARROW_NAME = 5;

/** @type {(live: LiveRound, round: Round) => HTMLElement} */
export function rail(live, round) {
  const { game, owner, facts, draft } = live;
  const { counts_own_hand, ends_by_knock, has_cards } = traits(live.rules);
  const [scores, differing] = [scoreRound(game.ruleset, round), differingSlips(live)];
  const lacksHands = owner
    ? !counts_own_hand
    : ends_by_knock && live.players.some((one) => one.name !== facts.out && !hasEntry(one));
  const mustWait = draft.whole || hasWholeHands(round) || (lacksHands && draft.mode !== "scores");
  const everyone = live.players.map(({ name }) => name);

  /** @param {Player} player */
  function scoreOf(player) {
    const score = scores.get(player.name);
    if (score === undefined) return "away";
    return !mustWait && (score || hasEntry(player)) ? signed(score) : "…";
  }

  /** @param {Player} player */
  function seat(player) {
    const { name } = player;
    const star = name === facts.out && h("span", { role: "img", "aria-label": "went out" }, " ★");
    const tick = player.handedIn && h("span", { role: "img", "aria-label": "handed in" }, "✓ ");
    const who = scoresByTeam(game)
      ? namedSide(sideOf(game, name), everyone)
      : named(name, everyone);
    const slip = differing.find((one) => one.player === name);
    const open = () => (slip ? askWhichEntry(live, slip) : goTo(live, firstStep(live, name)));
    const content = [
      h("small", { class: "seated" }, who, star),
      h("span", {}, tick, scoreOf(player)),
      slip && h("small", { class: "news" }, "Theirs differs"),
    ];
    return control(content, open, { "aria-current": String(name === live.step.name) });
  }

  if (owner)
    return h(
      "div",
      { class: "entry-players" },
      seat(currentPlayer(live)),
      has_cards && claim(live),
    );
  const present = namesTakingPart(live);
  // A team that has one score has one button, or its score could be entered twice.
  /** @param {string} name */
  const isScoredByPartner = (name) =>
    scoresByTeam(game) &&
    !present.includes(name) &&
    sideOf(game, name).some((one) => present.includes(one));
  const holders = scoreHolders(
    game,
    everyone.filter((name) => !isScoredByPartner(name)),
  );
  const shown = live.players.filter((one) => holders.includes(one.name));
  // Two columns keep the buttons tall, but would cut longer names short.
  const isCrowded =
    shown.length > ONE_COLUMN_HOLDS && everyone.every((name) => name.length <= NARROW_NAME);
  return h(
    "div",
    { class: isCrowded ? "entry-players crowded" : "entry-players" },
    shown.map(seat),
  );
}

/** @param {LiveRound} live */
function claim(live) {
  const { counts_own_hand, went_out } = traits(live.rules);
  const isOut = Boolean(live.facts.out);
  const flip = () =>
    change(live, (draft, now) => {
      draft.facts.out = isOut ? null : live.owner;
      // Where only the winner scores, nobody else has a final score to give.
      if (isOut && draft.mode === "scores" && !counts_own_hand) restartPlayer(now, "points");
    });
  return control(`I ${went_out}`, flip, { class: "claim", "aria-pressed": String(isOut) });
}
