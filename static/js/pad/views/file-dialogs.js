/**
 * Saving games as a file, and loading one.
 *
 * @import { Loaded } from "../sync/files.js"
 */

import { field, h } from "../../dom.js";
import { counted, listed, today } from "../../words.js";
import { fileOfEverything, fileOfGames, loadFile, noteFiled } from "../sync/files.js";
import { HAS_SCOREBOOK } from "../sync/site.js";
import { choice, openDialog } from "../ui/dialog.js";
import { redrawPad } from "../ui/redraw.js";
import { canShare, download } from "../ui/sending.js";

/** @param {string[]} ids */
export async function saveGames(ids) {
  handOver(await fileOfGames(ids), `rummy-game-${today()}`, () => {});
}

export async function saveAllGames() {
  try {
    const { text, lengths } = await fileOfEverything();
    handOver(text, `rummy-games-${today()}`, () => {
      noteFiled(lengths);
      redrawPad();
    });
  } catch {
    openDialog("Nothing was saved", () =>
      h("p", {}, "The games could not be read from this phone’s storage. Try again."),
    );
  }
}

/**
 * Gives a file to the share sheet where there is one, and otherwise downloads it.
 * @type {(text: string, name: string, onSaved: () => void) => void}
 */
function handOver(text, name, onSaved) {
  const json = new File([text], `${name}.json`, { type: "application/json" });
  // Chrome's share sheet refuses a .json file, though it says beforehand that it would take one.
  const files = [new File([text], `${name}.txt`, { type: "text/plain" })];
  function saveHere() {
    download(json);
    onSaved();
  }
  /** @param {() => void} otherwise */
  const share = (otherwise) =>
    navigator
      .share({ files })
      .then(onSaved, ({ name: why }) => why === "AbortError" || otherwise());
  // A share sheet opens only straight after a tap, and a large file may have taken too long for that.
  const askForTap = () =>
    openDialog("The file is ready", () => [
      choice("Send the file", () => share(saveHere), "primary large"),
      choice("Download it", saveHere),
    ]);
  if (canShare({ files })) share(askForTap);
  else saveHere();
}

export function openLoadFile() {
  let result = "";
  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    result = "Loading…";
    redrawPad();
    result = await loadFile(file).then(
      loadedInWords,
      ({ message }) => `Nothing was loaded. ${message}`,
    );
    target.value = "";
    redrawPad();
  }
  openDialog("Load a file", () => [
    h("p", {}, "This takes in the games that a phone saved as a file. Nothing is counted twice."),
    field("Game file", h("input", { type: "file", onchange })),
    h("p", { role: "status" }, result),
  ]);
}

/** @param {Loaded} loaded */
function loadedInWords({ added, updated, undecided, rules, failed }) {
  const taken = [
    added && counted(added, "game"),
    updated && `changes to ${counted(updated, "game")}`,
    rules && `${counted(rules, "set")} of house rules`,
  ].filter((part) => part !== 0);
  const sentences = [
    taken.length && `Loaded ${listed(taken)}.`,
    HAS_SCOREBOOK && added + updated && "The scorebook takes what it lacks.",
    undecided &&
      `${counted(undecided, "game")} went on differently on the two phones: choose under Games.`,
    failed && `${counted(failed, "game")} did not fit, as this phone is full. Keep the file.`,
  ];
  return sentences.filter(Boolean).join(" ") || "This phone already has everything in that file.";
}
