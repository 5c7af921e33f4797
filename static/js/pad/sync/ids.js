/** Ids in the form of UUIDs. They are made by hand, since plain http has no crypto.randomUUID. */

const FNV_OFFSET = 0x6c62272e07bb014262b821756295c58dn;
const FNV_PRIME = 0x0000000001000000000000000000013bn;

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return asUuid([...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join(""));
}

/**
 * Returns the same id on every phone that gives the same parts. The hash is 128-bit FNV-1a, since
 * plain http has no crypto.subtle either.
 * @param {unknown[]} parts
 */
export function idFrom(...parts) {
  let hash = FNV_OFFSET;
  // The text is hashed twice over, so that its last letters reach every digit of the id.
  for (const byte of new TextEncoder().encode(JSON.stringify(parts).repeat(2))) {
    hash = BigInt.asUintN(128, (hash ^ BigInt(byte)) * FNV_PRIME);
  }
  return asUuid(hash.toString(16).padStart(32, "0"));
}

/** @param {string} hex */
const asUuid = (hex) => hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
