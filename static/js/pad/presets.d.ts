/** presets.js is written by scorekeeper/web/assets.py, from the Python's own presets. */

import type { Ruleset } from "./types.js";

export const PRESETS: Ruleset[];
export const TIES: [string, string][];
export const HIGHER_GIN_BONUSES: Record<string, number>;
