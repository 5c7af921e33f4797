/** presets.js is written by scorekeeper/web/assets.py, from the Python's own presets. */

import type { Extra, HouseRule, Rulebook, Ruleset, Traits } from "./types.js";

export const PRESETS: Ruleset[];
export const HOUSE_RULES: HouseRule[];
export const HIGHER_GIN_BONUSES: Record<string, number>;
export const RULEBOOKS: Record<string, Rulebook>;
export const RANK_WORDS: string[];
export const TRAITS: Record<string, Traits>;
export const ROUND_EXTRAS: Extra<"rummy" | "big_gin" | "upcard" | "cut">[];
export const ENTRY_EXTRAS: Extra<"drop" | "wrong_show" | "rejoin">[];
export const LINKS: [string, string][];
export const LIMITS: Record<
  "players" | "name" | "title" | "note" | "points" | "stake" | "contract" | "cards_dealt" | "file_bytes",
  number
>;
