/** The name that fills in “Your name” on this device. The server's forms share the cookie. */

const COOKIE = "scorekeeper_name";
const COOKIE_SECONDS = 400 * 24 * 60 * 60;

export function signer() {
  try {
    return decodeURIComponent(document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1] ?? "");
  } catch {
    return "";
  }
}

/** @param {string} name */
export function rememberSigner(name) {
  // biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store
  document.cookie = `${COOKIE}=${encodeURIComponent(name)}; Max-Age=${COOKIE_SECONDS}; Path=/; SameSite=Lax`;
}
