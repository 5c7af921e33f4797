/**
 * The way back into a pool.
 *
 * @import { Standings } from "../scoring/standings.js"
 * @import { Game } from "../types.js"
 */

import { button, h } from "../../dom.js";
import { counted, money } from "../../words.js";
import { keepDraft, loadDraft } from "../entry/drafts.js";
import { playing } from "../scoring/deal.js";
import { slipOf } from "../scoring/slip-agreement.js";
import { rejoining, setRejoining } from "../sync/rejoins.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { nameChoices } from "../ui/form.js";
import { redrawPad } from "../ui/redraw.js";

/** @type {(game: Game, result: Standings) => Node | false} */
export function rejoinButtons(game, { pool }) {
  if (!pool.hasRoomToRejoin) return false;
  const back = rejoining(game);
  /** @param {string[]} players */
  const set = (players) => {
    setRejoining(game, players);
    redrawPad();
  };
  /** @param {string} name */
  function keepOut(name) {
    // A draft with an entry for this player would put them back in the round.
    const draft = loadDraft(game);
    if (draft) {
      const inputs = draft.inputs.filter((input) => input.name !== name);
      keepDraft(game, {
        ...draft,
        inputs,
        facts: { ...draft.facts, out: draft.facts.out === name ? undefined : draft.facts.out },
      });
    }
    set(back.filter((other) => other !== name));
  }
  const cost = [
    `Their total becomes ${pool.rejoinAt} with the next round.`,
    pool.isLate && "That is late: one first drop would put them out again.",
    game.stake?.game && `If they lose, they pay ${money(game.stake.game)} more.`,
  ].filter(Boolean);
  const out = playing(game).filter(
    (name) => pool.out.has(name) && !slipOf(game, name)?.entry.rejoin,
  );
  const offered = out.filter((name) => !back.includes(name));
  /** @param {string} name */
  const ask = (name) =>
    confirmThen(`${name} rejoins?`, cost.join(" "), "Rejoin", () => set([...back, name]));
  // Several offers share one button, so that the way into the round stays on the screen.
  function offer() {
    if (offered.length === 1) ask(offered[0]);
    else openDialog("Who rejoins?", () => nameChoices(offered, ask));
  }
  const who = offered.length === 1 ? offered[0] : counted(offered.length, "player");
  return (
    out.length > 0 &&
    h(
      "div",
      { class: "row centred" },
      out
        .filter((name) => back.includes(name))
        .map((name) => button(`Keep ${name} out`, () => keepOut(name), "quiet")),
      offered.length > 0 && button(`${who} can rejoin at ${pool.rejoinAt}`, offer, "quiet"),
    )
  );
}
