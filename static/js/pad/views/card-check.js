/**
 * Check cards: the deck, with an answer to whether the tapped cards are a meld and what they are worth.
 *
 * @import { Draft } from "../entry/draft.js"
 * @import { Game, Ruleset } from "../types.js"
 */

import { JOKER } from "../../cards.js";
import { h, icon } from "../../dom.js";
import { createDeck } from "../entry/deck.js";
import { newPlayer } from "../entry/draft.js";
import { control } from "../entry/extras.js";
import { picking } from "../entry/picking.js";
import { withAcesMarked } from "../scoring/aces.js";
import { dealFor } from "../scoring/deal.js";
import { whyNoMeld } from "../scoring/faults.js";
import { played, sideValue } from "../scoring/formulas.js";
import { looseCards, meldKind, tableOf } from "../scoring/melds.js";
import { traits } from "../scoring/rules.js";
import { leaveScreen } from "../ui/navigation.js";
import { redraw } from "../ui/redraw.js";

/** @param {Game} game */
export function cardCheck(game) {
  const [rules, { decks }, player] = [game.ruleset, dealFor(game), newPlayer(game, "")];
  /** @type {Draft} The deck shows a draft, so the cards are one player's table. */
  const draft = {
    roundId: "",
    after: null,
    mode: "cards",
    step: { name: "", side: "table" },
    players: [player],
  };
  /** @param {() => void} edit */
  const change = (edit) => {
    edit();
    draw();
  };
  const { tap, drag, twinTool } = picking(
    draft,
    { decks, jokers: rules.jokers },
    { change, preview: draw },
  );
  const deck = createDeck({ tap, drag });
  const heading = h("h1", { "aria-live": "polite" });
  const answer = h("div", { class: "entry-answer" });
  const tools = h("div", { class: "entry-tools" });

  /** @param {string[]} dragged */
  function draw(dragged = []) {
    const cards = [...player.table.cards, ...dragged];
    deck.update({ ...draft, players: [{ ...player, table: { cards, typed: "" } }] }, decks);
    const [verdict, reason] = ruling(rules, cards);
    redraw(heading, verdict);
    redraw(answer, h("p", {}, reason), cards.length > 0 && worth(rules, cards));
    const jokers = cards.filter((card) => card === JOKER).length;
    const joker = control(["Joker", jokers > 0 && h("small", {}, `×${jokers}`)], () => tap(JOKER), {
      "aria-pressed": String(jokers > 0),
    });
    const clear = () => change(() => player.table.cards.splice(0));
    redraw(
      tools,
      control("Clear", clear, { disabled: !cards.length }),
      twinTool(),
      rules.jokers > 0 && joker,
    );
  }

  draw();
  const close = control(icon("close"), leaveScreen, { "aria-label": "Close" });
  const head = h("div", { class: "entry-head" }, close, heading);
  const done = control("Done", leaveScreen, { class: "next" });
  return h("main", { class: "entry-screen checking" }, head, deck.element, answer, tools, done);
}

/** @type {(rules: Ruleset, cards: string[]) => [string, string]} */
function ruling(rules, cards) {
  if (!cards.length) return ["Check cards", "Tap any cards. No score changes."];
  const kind = meldKind(rules, cards);
  if (kind === "set") return ["Yes, a set", "They are of one rank."];
  if (kind === "run") return ["Yes, a run", "They are in sequence in one suit."];
  if (!looseCards(rules, [tableOf(rules, "", cards)]).length) {
    return ["Not one meld", "Each card fits some meld among these, so try them a meld at a time."];
  }
  const why = whyNoMeld(rules, cards);
  return ["Not a meld", `${why[0].toUpperCase()}${why.slice(1)}.`];
}

/** @type {(rules: Ruleset, cards: string[]) => Node[]} An ace that may lie either way gives two values. */
function worth(rules, cards) {
  const written = cards.join(" ");
  const values = ["low", "high"].map((mark) => {
    const round = withAcesMarked(rules, { entries: { cards: { table: written } } }, ({ ways }) =>
      ways.length > 1 ? mark : undefined,
    );
    return sideValue(rules, played(round).get("cards") ?? {}, "table");
  });
  const tabled = traits(rules).counts_tables ? [...new Set(values)].join(" or ") : "0";
  return [
    h("p", {}, "On the table ", h("b", {}, tabled)),
    h("p", {}, "In a hand ", h("b", {}, sideValue(rules, { hand: written }, "hand"))),
  ];
}
