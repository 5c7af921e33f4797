/**
 * Fills a draft in from the slips that have been handed in, without overwriting what was entered.
 *
 * @import { Game, Round, Slip } from "../types.js"
 * @import { Draft, Player } from "./draft.js"
 * @import { Change } from "./extras.js"
 */

import { shown } from "../../cards.js";
import { h } from "../../dom.js";
import { ROUND_EXTRAS } from "../presets.js";
import { names } from "../scoring/deal.js";
import { played } from "../scoring/formulas.js";
import { isSameEntry } from "../scoring/rounds.js";
import { traits } from "../scoring/rules.js";
import { agrees, indexOf } from "../scoring/slips.js";
import { entryDifferences } from "../ui/change-preview.js";
import { choice, openDialog } from "../ui/dialog.js";
import { formOf, isAsHandedIn, isTouched, newPlayer, toRound } from "./draft.js";

/** @type {(game: Game, draft: Draft) => Slip[]} In seating order. Only the coming round has any. */
export function slipsFor(game, draft) {
  if (draft.corrects || indexOf(game, draft) !== game.rounds.length) return [];
  return names(game).flatMap((name) => game.slips?.find(({ player }) => player === name) ?? []);
}

/** @type {(game: Game, draft: Draft) => boolean} */
export const isSavedElsewhere = (game, draft) =>
  Boolean(draft.heard || draft.owner) && indexOf(game, draft) < game.rounds.length;

/** @type {(game: Game, player: Player, slip?: Slip) => void} With no slip, it empties them. */
function fillFrom(game, player, slip) {
  const { adjust, note, rejoin = player.rejoin } = slip?.entry ?? {};
  const bonus = adjust || note ? { adjust, note } : undefined;
  Object.assign(player, newPlayer(game, player.name, slip?.entry), { bonus, rejoin });
  player.slip = slip && { entry: slip.entry, form: formOf(player) };
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {string} [busy] A player whose cards are under someone's finger, so must not change.
 */
export function takeSlips(game, draft, busy) {
  const slips = slipsFor(game, draft);
  // A draft whose round another phone has saved stays whole, to be compared with that round.
  if (draft.heard ? isSavedElsewhere(game, draft) : !slips.length) return;
  const byPlayer = new Map(slips.map((slip) => [slip.player, slip]));
  draft.players = names(game).flatMap(
    (name) =>
      draft.players.find((player) => player.name === name) ??
      (byPlayer.has(name) ? { ...newPlayer(game, name), satOut: true } : []),
  );
  for (const player of draft.players) {
    const [slip, { bonus }] = [byPlayer.get(player.name), player];
    if (player.name === busy) continue;
    if (isAsHandedIn(player)) fillFrom(game, player, slip);
    else if (slip && !player.slip && !isTouched(player)) {
      fillFrom(game, player, slip);
      player.bonus = bonus ?? player.bonus;
    }
  }
  const heard = factsIn(slips, draft);
  for (const [key, value] of Object.entries(heard)) {
    const held = Reflect.get(draft, key);
    if (held === undefined || held === Reflect.get(draft.heard ?? {}, key)) {
      Reflect.set(draft, key, value);
    }
  }
  draft.heard = heard;
}

/** @type {(slips: Slip[], draft: Draft) => Round} A slip takes only cards from the others. */
function factsIn(slips, { owner, out, heard }) {
  const others = slips.filter(({ player }) => player !== owner);
  const claimant = slips.find((slip) => slip.out)?.player;
  const finisher = out === undefined || out === heard?.out ? claimant : out;
  // A tick, such as going rummy, is earned by going out.
  const extras = ROUND_EXTRAS.filter(({ is_card }) => is_card || !owner).map(({ key, is_card }) => [
    key,
    others.find((slip) => slip[key] && (is_card || slip.player === finisher))?.[key],
  ]);
  return { ...Object.fromEntries(extras), ...(!owner && { out: claimant }) };
}

/** @type {(game: Game, draft: Draft) => Slip[]} Those that differ from what is entered here. */
export function unheededSlips(game, draft) {
  const unseen = slipsFor(game, draft).filter(({ player, entry }) => {
    const heeded = draft.players.find(({ name }) => name === player)?.slip;
    return player === (draft.owner ?? player) && !(heeded && isSameEntry(heeded.entry, entry));
  });
  return unseen.filter(
    ({ player, entry }) =>
      !agrees(game.ruleset, { player, entry, out: false }, toRound(game, draft)),
  );
}

/** @type {(game: Game, draft: Draft, slip: Slip, change: Change) => void} */
export function askWhichEntry(game, draft, slip, change) {
  const { player: name, entry } = slip;
  /** @type {(edit: (player: Player) => void) => () => void} */
  const settle = (edit) => () =>
    change(() => draft.players.filter((player) => player.name === name).forEach(edit));
  const take = settle((player) => fillFrom(game, player, slip));
  const keep = settle((player) => Object.assign(player, { slip: { entry } }));
  openDialog(
    `${name} handed in something else`,
    h("p", { class: "muted small" }, "Entered here → handed in"),
    entryDifferences(name, played(toRound(game, draft)).get(name), entry),
    choice("Use what was handed in", take, "primary large"),
    choice("Keep what is here", keep),
  );
}

/**
 * Where the slips say something else than the draft about the round as a whole.
 * @type {(game: Game, draft: Draft) => {name: string, message: string}[]}
 */
export const contradictions = (game, draft) =>
  slipsFor(game, draft).flatMap((slip) => {
    const { player: name } = slip;
    const verb = traits(game.ruleset).went_out;
    const isRival = slip.out && draft.out !== undefined && draft.out !== name;
    const claims = [
      isRival && `Who ${verb}? ${name} claims it, but the round has ${draft.out ?? "nobody"}.`,
      ...ROUND_EXTRAS.filter(
        ({ key, is_card }) => is_card && slip[key] && slip[key] !== draft[key],
      ).map(
        ({ key, label }) =>
          `${name} gives ${shown(String(slip[key]))} as the ${label.toLowerCase()}, but the round has ${shown(String(draft[key]))}.`,
      ),
    ];
    return claims.flatMap((message) => (message ? { name, message } : []));
  });
