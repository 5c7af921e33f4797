/** presets.js is written by scorekeeper/web/assets.py, from the Python's own presets. */

import type { Ruleset } from "./types.js";

/** Each rule, by its anchor, is its heading and then its sentences. */
export const PRESETS: { ruleset: Ruleset; rules: Record<string, string[]> }[];
export const TIES: [string, string][];
