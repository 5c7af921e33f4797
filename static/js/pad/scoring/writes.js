/**
 * A write is one change to a game. This file has their types, and turns them into requests and back.
 *
 * @import { Game, GameFile, RecordedRound, Round, Rules, Ruleset, Seat, Slip, Stake } from "../types.js"
 *
 * @typedef {{type: "start", file: GameFile}} Start
 * @typedef {{type: "record", round: string, entered: Round, after: string | null}} Recording
 * @typedef {{type: "insert", round: string, entered: Round, before: string | null}} Insertion
 * @typedef {{type: "correct", round: string, entered: Round, base_revision: number}} Correction
 * @typedef {{type: "slip", id: string, slip: Slip, after: string | null}} Handing
 *
 * @typedef {Start | Recording | Insertion | Correction | Handing
 *   | {type: "withdraw_slip", id: string, player: string, after: string | null}
 *   | {type: "void", round: string, base_revision?: number}
 *   | {type: "restore", round: string}
 *   | {type: "dispute", round: string, player: string | null, claim: string, id?: string, base_revision?: number}
 *   | {type: "close_dispute", dispute: string, outcome: string, note?: string, agreed?: string[]}
 *   | {type: "add_player", name: string, left_of?: string | null, starting_score?: number, partner?: string}
 *   | {type: "remove_player", name: string}
 *   | {type: "replace_player", name: string, with: string}
 *   | {type: "rename", name: string, to: string}
 *   | {type: "set_starting_score", name: string, score: number}
 *   | {type: "set_presence", name: string, presence: Seat["presence"]}
 *   | {type: "set_dealer", name: string}
 *   | {type: "set_seating", players: string[]}
 *   | {type: "set_options"} & Partial<Pick<Ruleset, "target" | "rounds" | "decks" | "tie">>
 *   | {type: "switch_rules", rules: Rules}
 *   | {type: "set_details", title?: string, place?: string, date?: string | null}
 *   | {type: "set_series", series: string | null}
 *   | {type: "set_stake", stake: Stake | null}
 *   | {type: "set_binned", binned: boolean}
 *   | {type: "set_aside", about?: string | null}
 *   | {type: "end"}
 *   | {type: "resume"}} Change
 *
 * @typedef {object} Signature
 * @property {string} op The id by which a repeat of this write is known.
 * @property {number} [made_at] When it was made, in milliseconds.
 * @property {string} [by]
 * @property {string} [reason]
 *
 * @typedef {object} Context What the phone knew when it made the write. None of it is sent.
 * @property {number} [number] The number that a new round had on the screen.
 * @property {RecordedRound} [known] The round that the write changes, or is entered in place of.
 * @property {boolean} [is_given_back] The scorebook had it once, and lost it in a restore.
 * @property {boolean} [is_from_file] It is not shown until it has been lined up with the game.
 * @property {string} [refusal] Why the scorebook turned it down.
 *
 * @typedef {Change & Partial<Signature> & Context} NewWrite
 * @typedef {Change & Signature & Context} Write
 *
 * @typedef {object} WriteJson A write as a game file's history has it.
 * @property {string} op
 * @property {string} path Its address in the API below the game's. It is empty for the start.
 * @property {any} body
 * @property {string} [by]
 * @property {string} [reason]
 * @property {string | number} [made_at]
 * @property {string} [at] When the scorebook stored it.
 * @property {Round} [settled] The round as it was scored, with any whole hands arranged.
 */

/**
 * @template {Change["type"]} Type
 * @typedef {Extract<Change, {type: Type}> & Partial<Signature> & Context} WriteOf
 */

import { nextPlace } from "./deal.js";
import { enteredIn } from "./rounds.js";

/** The fields of each kind of write that is sent as a plain event. */
const EVENT_FIELDS = {
  void: ["round", "base_revision"],
  restore: ["round"],
  dispute: ["round", "player", "claim", "id", "base_revision"],
  close_dispute: ["dispute", "outcome", "note", "agreed"],
  add_player: ["name", "left_of", "starting_score", "partner"],
  remove_player: ["name"],
  replace_player: ["name", "with"],
  rename: ["name", "to"],
  set_starting_score: ["name", "score"],
  set_presence: ["name", "presence"],
  set_dealer: ["name"],
  set_seating: ["players"],
  set_options: ["target", "rounds", "decks", "tie"],
  switch_rules: ["rules"],
  set_details: ["title", "place", "date"],
  set_series: ["series"],
  set_stake: ["stake"],
  set_binned: ["binned"],
  set_aside: ["about"],
  end: [],
  resume: [],
};

/**
 * Returns the fields that an event of this type has, taken from `source`.
 * @type {(type: keyof typeof EVENT_FIELDS, source: any) => any}
 */
function eventFields(type, source) {
  const given = EVENT_FIELDS[type].filter((key) => source[key] !== undefined);
  return { type, ...Object.fromEntries(given.map((key) => [key, source[key]])) };
}

/**
 * Reads a write from a file or from the scorebook. It throws if the write is of no known kind.
 * @param {WriteJson} json
 * @returns {Write}
 */
export function parseWrite({ op, path, body, by, reason, made_at, at, settled }) {
  const { reason: reasonInBody, ...content } = body;
  const time = new Date(made_at ?? at ?? Number.NaN).getTime();
  const signature = { op, by, reason: reason ?? reasonInBody, made_at: time || undefined };
  return { ...parseChange(path, content, settled), ...signature };
}

/** @type {(path: string, body: any, settled?: Round) => Change} */
function parseChange(path, body, settled) {
  const [kind, id] = path.split("/");
  if (!path) return { type: "start", file: body };
  if (kind === "slips") {
    const { after, ...slip } = body;
    return { type: "slip", id, slip, after };
  }
  if (kind === "rounds") {
    const { after = null, base_revision, ...round } = body;
    const entered = { ...round, settled };
    if (base_revision) return { type: "correct", round: id, entered, base_revision };
    return { type: "record", round: id, entered, after };
  }
  if (body.type === "insert") {
    const { id: round, ...entered } = body.round;
    return { type: "insert", round, entered: { ...entered, settled }, before: body.before ?? null };
  }
  if (kind === "events" && Object.hasOwn(EVENT_FIELDS, body.type)) {
    return eventFields(body.type, body);
  }
  throw new Error("it is a change of an unknown kind");
}

/**
 * Returns the write as a game file's history has it. Its request is made from the same parts.
 * @param {Write} write
 * @returns {WriteJson}
 */
export function toJson(write) {
  const { op, by, reason, made_at } = write;
  const signature = {
    by: by || undefined,
    reason: reason || undefined,
    made_at: made_at ? new Date(made_at).toISOString() : undefined,
  };
  const settled = "entered" in write ? write.entered.settled : undefined;
  return { op, ...addressed(write), ...signature, settled };
}

/** @type {(write: Write) => Pick<WriteJson, "path" | "body">} */
function addressed(write) {
  /** @param {Round} round */
  const content = ({ settled: _, ...round }) => round;
  const event = `events/${write.op}`;
  switch (write.type) {
    case "start":
      return { path: "", body: write.file };
    case "record":
      return {
        path: `rounds/${write.round}`,
        body: { ...content(write.entered), after: write.after },
      };
    case "correct": {
      const { base_revision } = write;
      return { path: `rounds/${write.round}`, body: { ...content(write.entered), base_revision } };
    }
    case "insert": {
      const round = { ...content(write.entered), id: write.round };
      return { path: event, body: { type: "insert", round, before: write.before } };
    }
    case "slip":
      return { path: `slips/${write.id}`, body: { ...write.slip, after: write.after } };
    case "withdraw_slip": {
      const { player, after } = write;
      return { path: `slips/${write.id}`, body: { player, entry: null, after } };
    }
    default:
      return { path: event, body: eventFields(write.type, write) };
  }
}

/**
 * @param {NewWrite} write
 * @returns {write is WriteOf<"record" | "insert">}
 */
export const addsRound = (write) => write.type === "record" || write.type === "insert";

/**
 * Slips are sent as writes are, but are no part of a game's log.
 * @param {NewWrite} write
 * @returns {write is WriteOf<"slip" | "withdraw_slip">}
 */
export const isAboutSlip = (write) => write.type === "slip" || write.type === "withdraw_slip";

/** @param {NewWrite} write */
export const roundIdOf = (write) => ("round" in write ? write.round : undefined);

/**
 * Returns the id of the round that a write adds, changes or was set aside for.
 * @param {NewWrite} write
 */
export const subjectOf = (write) =>
  write.type === "set_aside" ? (write.about ?? undefined) : roundIdOf(write);

/** @type {(write: NewWrite, about: string | undefined) => WriteOf<"set_aside">} */
export const setAsideWrite = ({ op, made_at, is_from_file }, about) => ({
  type: "set_aside",
  op,
  made_at,
  is_from_file,
  about,
});

/**
 * Returns the write that makes a stored round into another.
 * @type {(stored: RecordedRound, round: Round) => WriteOf<"correct">}
 */
export const correctionWrite = (stored, round) => ({
  type: "correct",
  round: stored.id,
  entered: { ...enteredIn(round), settled: round.settled },
  base_revision: stored.revision,
  known: stored,
});

/** @type {(round: RecordedRound) => WriteOf<"void">} */
export const voidWrite = (round) => ({
  type: "void",
  round: round.id,
  base_revision: round.revision,
  known: round,
});

/**
 * Returns the write that adds a round. With a `before` of null the round goes last, but before any
 * agreed stop.
 * @param {Game} game
 * @param {string} id
 * @param {Round} round
 * @param {string | null} [before] The round that it goes before.
 * @returns {WriteOf<"record" | "insert">}
 */
export function additionWrite(game, id, round, before) {
  const { dealer, decks, settled } = round;
  const entered = { ...enteredIn(round), dealer, decks, settled };
  if (before !== undefined) return { type: "insert", round: id, entered, before };
  return { type: "record", round: id, entered, after: nextPlace(game).after };
}
