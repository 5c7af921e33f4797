/**
 * The small buttons beside the deck or the keypad.
 *
 * @import { Game } from "../types.js"
 * @import { Draft } from "./draft.js"
 * @import { Change } from "./extras.js"
 * @import { picking } from "./picking.js"
 */

import { JOKER } from "../../cards.js";
import { h } from "../../dom.js";
import { signed } from "../../words.js";
import { traits } from "../scoring/rules.js";
import { askForBonus, bonusIn } from "./bonus.js";
import { currentPlayer, firstStep, newPlayer } from "./draft.js";
import { control, extraTools } from "./extras.js";

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {ReturnType<typeof picking>} deck
 * @param {{change: Change, update: Change}} acts Undo takes back a change, but not an update.
 */
export function tools(game, draft, deck, { change, update }) {
  const { adjust } = bonusIn(game, draft);
  const bonus = control(
    ["Bonus", h("small", {}, adjust ? signed(adjust) : "penalty")],
    () => askForBonus(game, draft, change),
    { "aria-label": "Bonus or penalty", "aria-pressed": String(Boolean(adjust)) },
  );
  if (draft.step.side === "score") return [scoreTool(game, draft, change), bonus];
  const onDeck = draft.mode === "cards";
  const switchMode = () => update(() => (draft.mode = draft.mode === "cards" ? "points" : "cards"));
  return [
    control(onDeck ? "Points" : "Cards", switchMode),
    onDeck && deck.twinTool(),
    ...extraTools(game, draft, change, () => deck.tap(JOKER)),
    scoreTool(game, draft, change),
    bonus,
  ];
}

/**
 * Where slips are used, switches one player between a final score and cards.
 * @type {(game: Game, draft: Draft, change: Change) => Node | false}
 */
function scoreTool(game, draft, change) {
  const isScore = draft.mode === "scores";
  const flip = () => {
    const player = currentPlayer(draft);
    Object.assign(player, newPlayer(game, player.name), { rejoin: player.rejoin });
    draft.mode = isScore ? "cards" : "scores";
    draft.step = firstStep(game, draft, player.name);
  };
  // Where only the winner scores, anyone else's “final score” is most likely their hand's points.
  const mayScore = isScore || traits(game.ruleset).counts_own_hand || draft.out === draft.step.name;
  const label = isScore ? "Cards" : ["Final", " ", h("small", {}, "score")];
  return Boolean(draft.owner || draft.heard) && mayScore && control(label, () => change(flip));
}
