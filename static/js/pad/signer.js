/** The name that this device signs its changes with. The server's forms share the cookie. */

import { field, h } from "../dom.js";

const COOKIE = "scorekeeper_name";
const COOKIE_SECONDS = 400 * 24 * 60 * 60;
export const LONGEST_NAME = 40;

export function signer() {
  try {
    return decodeURIComponent(document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1] ?? "");
  } catch {
    return "";
  }
}

/** A field for the name. Call `remember` when its form is sent. */
export function signerField() {
  const input = h("input", {
    value: signer(),
    required: true,
    pattern: ".*\\S.*",
    maxlength: LONGEST_NAME,
    autocapitalize: "words",
  });
  const name = () => input.value.trim();
  const remember = () => {
    // biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store
    document.cookie = `${COOKIE}=${encodeURIComponent(name())}; Max-Age=${COOKIE_SECONDS}; Path=/; SameSite=Lax`;
  };
  return { element: field("Your name", input), name, remember };
}
