/** Where the pad is served from: a scorebook, or a site of its own that has none. */

const page = globalThis.document?.documentElement?.dataset ?? {};

/** This is the one setting in which the stand-alone pad differs from a scorebook's. */
export const HAS_SCOREBOOK = page.scorebook !== "none";

/** What the pad's storage is called. Copies of the site that share a host each have their own. */
export const STORAGE_NAME = HAS_SCOREBOOK
  ? "scorekeeper"
  : `scorekeeper@${new URL(".", location.href).pathname}`;

/** On plain http the scorebook is on the home network, where no mobile signal reaches it. */
export const WHAT_IS_NEEDED = globalThis.isSecureContext ? "a signal" : "your home computer";
