/**
 * Checks the games in a file before they are taken, as the scorebook would. A fault is thrown as an
 * error whose message names it.
 *
 * @import { Entry, Game, GameFile, HouseRule, Round, Rules } from "../types.js"
 * @import { Write } from "./writes.js"
 */

import { cardsIn, DECK, JOKER, RANKS } from "../../cards.js";
import { nameKey } from "../../words.js";
import { HOUSE_RULES, LIMITS } from "../presets.js";
import { names, teamsOf } from "./deal.js";
import { played } from "./formulas.js";
import { rulesetFrom } from "./house-rules.js";
import { applyAsNamedNow, replay } from "./log.js";
import { whyUnscorable } from "./playable.js";
import { withPresentNames } from "./renames.js";
import { isSameRound, positionIn } from "./rounds.js";
import { summarise } from "./summary.js";

const PRESENCES = ["playing", "sitting-out", "left"];

/** @type {(isSo: unknown, otherwise: string) => void} */
function demand(isSo, otherwise) {
  if (!isSo) throw new Error(otherwise);
}

/** @type {(value: any, least: number, most: number) => boolean} */
const isWhole = (value, least, most) => Number.isInteger(value) && value >= least && value <= most;

/** @type {(value: unknown, most: number) => boolean} */
const isText = (value, most) =>
  value == null || (typeof value === "string" && [...value].length <= most);

/** @param {string} card */
const isCard = (card) => [...DECK, ...RANKS, JOKER].includes(card.replace(/:(low|high)$/, ""));

/** @param {any} name */
const isName = (name) => isText(name, LIMITS.name) && Boolean(name?.trim());

/** @type {Record<HouseRule["kind"], (value: any, rule: HouseRule) => boolean>} */
const SETTING_CHECKS = {
  number: (value, { least, most, blank }) =>
    isWhole(value, least, most) || (value === null && blank !== ""),
  choice: (value, { choices }) => choices.some(([choice]) => choice === value),
  switch: (value) => typeof value === "boolean",
  text: (value, { most }) => value !== null && isText(value, most),
  values: (values) =>
    Object.entries(values).every(
      ([rank, points]) => isCard(rank) && isWhole(points, 0, LIMITS.points),
    ),
  wild: (cards) => cards.every(isCard),
  schedule: (rounds, { most }) => rounds.length <= most && rounds.every(isScheduledRound),
};

/** @param {any} round */
const isScheduledRound = ({ cards = 1, wild = "A", contract }) =>
  isWhole(cards, 1, LIMITS.cards_dealt) &&
  RANKS.includes(wild) &&
  isText(contract, LIMITS.contract);

/** @param {Rules} rules */
export function checkRules({ preset, ...settings }) {
  for (const [key, value] of Object.entries(settings)) {
    const rule = HOUSE_RULES.find((one) => one.key === key);
    demand(
      rule && SETTING_CHECKS[rule.kind](value, rule),
      `the house rule “${key}” cannot be read`,
    );
  }
  rulesetFrom({ preset, ...settings });
}

/** @type {(name: string, entry: Entry) => void} */
function checkEntry(name, { table, hand, cards, table_points, hand_points, score, adjust, note }) {
  const unread = [table, hand, cards].flatMap(cardsIn).find((card) => !isCard(card));
  demand(!unread, `${name}’s “${unread}” is no card`);
  const arePoints = [table_points, hand_points].every((points = 0) =>
    isWhole(points, 0, LIMITS.points),
  );
  const areScores = [score, adjust].every((points = 0) =>
    isWhole(points, -LIMITS.points, LIMITS.points),
  );
  demand(arePoints && areScores && isText(note, LIMITS.note), `${name}’s entry cannot be read`);
}

/** @type {(game: Game, round: Round) => void} */
function checkRound(game, round) {
  for (const [name, entry] of [...played(round), ...played(round.settled ?? {})]) {
    demand(names(game).includes(name), `${name} is not in the game`);
    checkEntry(name, entry);
  }
  demand(
    [round.upcard, round.cut, round.wild].every((card) => !card || isCard(card)),
    "a card cannot be read",
  );
  demand(
    round.settled || ![...played(round).values()].some(({ cards }) => cards),
    "only a scorebook can arrange its whole hands",
  );
}

/** @type {(game: Game, write: Write) => void} */
function checkWrite(game, write) {
  demand(
    isText(write.by, LIMITS.name) && isText(write.reason, LIMITS.note),
    "its signature cannot be read",
  );
  demand(write.type !== "start", "the game is started twice");
  if ("entered" in write) checkRound(game, write.entered);
  if (write.type === "switch_rules") checkRules(write.rules);
  if (["correct", "void", "restore", "dispute"].includes(write.type) && "round" in write) {
    demand(positionIn(game, write.round) !== undefined, "it changes a round that the game lacks");
  }
}

/** @param {Game} game */
function checkGame(game) {
  const { title, place, date, series, stake, seats, ruleset, chosen_dealer } = game;
  const areNames =
    names(game).every(isName) && new Set(names(game).map(nameKey)).size === seats.length;
  demand(areNames && isText(chosen_dealer, LIMITS.name), "its players’ names cannot be read");
  const areSeats = seats.every(
    (one) =>
      isWhole(one.starting_score, -LIMITS.points, LIMITS.points) &&
      PRESENCES.includes(one.presence),
  );
  demand(areSeats, "a player’s place cannot be read");
  const isDated = date === null || (/^\d{4}-\d\d-\d\d$/.test(date) && Date.parse(date) < Infinity);
  demand(
    isDated && [title, place, series].every((text) => isText(text, LIMITS.title)),
    "its details cannot be read",
  );
  demand(
    Object.values(stake ?? {}).every((cents) => isWhole(cents, 0, LIMITS.stake)),
    "its stake cannot be read",
  );
  demand(
    game.disputes.every(({ claim }) => isText(claim, LIMITS.note)),
    "a dispute cannot be read",
  );
  const { target, rounds, decks, tie } = ruleset;
  checkRules({ target, rounds, decks, tie });
  const problem = whyUnscorable(ruleset, seats.length, teamsOf(game));
  demand(!problem, problem?.slice(0, -1) ?? "");
}

/**
 * Checks a game's log write by write, and that it leads to the rounds that the file lists.
 * @type {(id: string, log: Write[], file: GameFile) => void}
 */
export function checkLog(id, [start, ...writes], file) {
  if (start?.type !== "start")
    throw new Error("its history lacks its start, so only a scorebook can take it");
  checkRules(start.file.rules ?? {});
  let game = /** @type {Game} */ (replay(id, [start]));
  checkGame(game);
  for (const write of writes) {
    checkWrite(game, withPresentNames(game, write));
    game = applyAsNamedNow(game, write);
    if (!("entered" in write)) checkGame(game);
  }
  demand(
    Object.values(summarise(game).totals).every(Number.isInteger),
    "its totals cannot be worked out",
  );
  const listed = file.rounds ?? [];
  /** @type {(round: Round, index: number) => boolean} */
  const isAsListed = (round, index) => isSameRound({ ...round, settled: undefined }, listed[index]);
  demand(
    listed.length === game.rounds.length && game.rounds.every(isAsListed),
    "its rounds are not those of its history",
  );
}
