/**
 * The screen on which a round is entered: a header, the deck or keypad, and a rail of players.
 *
 * @import { Game, Side } from "../types.js"
 * @import { Draft, Step } from "./draft.js"
 */

import { h, icon, named } from "../../dom.js";
import { counted, figure } from "../../words.js";
import { played, scoreRound, sideValue } from "../scoring/formulas.js";
import { withPresentNames } from "../scoring/renames.js";
import { traits, whoFinished, withCut } from "../scoring/rules.js";
import { indexOf } from "../scoring/slips.js";
import { read } from "../sync/storage.js";
import { isDialogOpen } from "../ui/dialog.js";
import { leaveScreen } from "../ui/navigation.js";
import { redraw } from "../ui/redraw.js";
import { createDeck } from "./deck.js";
import {
  currentPile,
  currentPlayer,
  holdsCards,
  insteadOfHand,
  isFilled,
  isStarted,
  nextStep,
  SIDES,
  toRound,
} from "./draft.js";
import { dealOf, keepDraft } from "./drafts.js";
import { askWhoWentOut, control, nameOfInstead } from "./extras.js";
import { finishRound } from "./finish.js";
import { afterKey, createKeypad } from "./keypad.js";
import { picking } from "./picking.js";
import { rail } from "./rail.js";
import { isSavedElsewhere, takeSlips } from "./slips.js";
import { tools } from "./tools.js";

const DOUBLE_NEXT_MS = 350;
const RAIL_HOLDS = 7;
const DRAG_HINT = "Tap a card, or drag along a suit or across a rank.";

export class EntryScreen {
  /** @type {string[]} */
  #undoable = [];
  #lastNext = Number.NEGATIVE_INFINITY;
  #saving = false;
  #advice = read("knows-drag") ? "" : DRAG_HINT;

  #deck = createDeck({
    // A dialog may open while a finger is still on the deck.
    tap: (card) => isDialogOpen() || this.#picking.tap(card),
    drag: (cards, done) => this.#picking.drag(isDialogOpen() ? [] : cards, done),
  });
  #keypad = createKeypad((key) => this.#press(key));
  #head = h("div", { class: "entry-head" });
  #rail = h("div", { class: "entry-players" });
  #toolbar = h("div", { class: "entry-tools" });
  #next = control("", () => this.#advance(), { class: "next" });
  #hint = h("p", { class: "entry-hint", role: "status" });
  #announcer = h("p", { class: "unseen", role: "status" });
  #picking;
  #acts = {
    change: this.#change.bind(this),
    update: this.#update.bind(this),
    goTo: this.#goTo.bind(this),
  };

  element = h(
    "main",
    { class: "entry-screen", tabindex: -1 },
    h("h1", { class: "unseen" }, "Enter the round"),
    [this.#head, this.#deck.element, this.#keypad.element, this.#rail, this.#toolbar],
    [this.#next, this.#hint, this.#announcer],
  );

  /**
   * @param {Game} game
   * @param {Draft} draft
   */
  constructor(game, draft) {
    this.game = game;
    this.draft = draft;
    takeSlips(game, draft);
    this.deal = dealOf(game, draft);
    this.#picking = picking(
      draft,
      { ...this.deal, jokers: game.ruleset.jokers },
      { change: this.#acts.change, preview: (cards) => this.#preview(cards) },
    );
    this.element.onkeydown = (event) => this.#onKey(event);
    // Two columns keep the buttons tall, but would cut longer names short.
    const areShort = draft.players.every(({ name }) => name.length <= 5);
    const isFull = !draft.owner && draft.players.length > RAIL_HOLDS;
    this.#rail.classList.toggle("crowded", isFull && areShort);
    this.#arriveAt(draft.step);
    this.#draw();
  }

  /** @param {Game} game As it now stands. Only its slips may change what is on the screen. */
  hear(game) {
    const { draft } = this;
    if (this.#saving) return;
    if (isSavedElsewhere(game, draft)) {
      if (!isStarted(draft)) return leaveScreen();
      this.#advice = `Round ${draft.number} has been saved on another phone.`;
      return this.#draw();
    }
    const isNews = JSON.stringify(game.slips) !== JSON.stringify(this.game.slips);
    if (!isNews || indexOf(game, draft) !== game.rounds.length || isDialogOpen()) return;
    this.#update(() => {
      this.game = { ...this.game, slips: game.slips, seats: game.seats };
      Object.assign(draft, withPresentNames(game, draft));
    });
  }

  get #usesKeypad() {
    const { mode, step } = this.draft;
    return step.side === "score" || mode === "points";
  }

  /** The sides that get a tab. Before a showdown the table is empty, so it usually gets none. */
  get #sides() {
    const isNeeded =
      !traits(this.game.ruleset).has_showdown || isFilled(currentPlayer(this.draft).table);
    return SIDES.filter((side) => isNeeded || side === "hand" || side === this.draft.step.side);
  }

  /** The step after this one. A correction has none, so it goes straight to its preview. */
  get #following() {
    return this.draft.corrects ? undefined : nextStep(this.game, this.draft);
  }

  /** @param {() => void} edit Undo can take it back. */
  #change(edit) {
    this.#update(() => {
      this.#undoable.push(JSON.stringify(this.draft));
      edit();
    });
  }

  /** @param {() => void} edit It is ignored during the check, so that what was checked is saved. */
  #update(edit) {
    if (this.#saving) return;
    edit();
    takeSlips(this.game, this.draft, this.draft.step.name);
    this.#lastNext = Number.NEGATIVE_INFINITY;
    keepDraft(this.game, this.draft);
    this.#draw();
  }

  #undo() {
    this.#update(() => {
      const before = JSON.parse(this.#undoable.pop() ?? JSON.stringify(this.draft));
      for (const key of Object.keys(this.draft)) Reflect.deleteProperty(this.draft, key);
      Object.assign(this.draft, withPresentNames(this.game, before));
    });
  }

  /** @param {string[]} cards */
  #preview(cards) {
    const pile = currentPile(this.draft);
    const before = { ...pile };
    if (cards.length) Object.assign(pile, { cards: [...pile.cards, ...cards], typed: "" });
    this.#draw();
    Object.assign(pile, before);
  }

  /** @param {Step} step */
  #goTo(step) {
    this.#update(() => this.#arriveAt(step));
  }

  /** @param {Step} step */
  #arriveAt(step) {
    const { draft } = this;
    draft.step = step;
    const pile = step.side === "score" ? null : currentPlayer(draft)[step.side];
    if (!pile) draft.mode = "scores";
    else if (isFilled(pile) || draft.mode === "scores")
      draft.mode = pile.typed ? "points" : "cards";
  }

  /** @param {string} key */
  #press(key) {
    const { side } = this.draft.step;
    const player = currentPlayer(this.draft);
    const before = side === "score" ? player.score : player[side].typed;
    const typed = afterKey(before, key, side === "score");
    if (typed === before) return;
    this.#change(() => {
      if (side === "score") player.score = typed;
      else player[side] = { cards: [], typed };
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") leaveScreen();
    else if (event.key === "Enter" && event.target === this.element) this.#advance();
    else if (this.#usesKeypad && /^([\d+-]|Backspace)$/.test(event.key)) {
      this.#press(event.key);
      this.element.focus();
    }
  }

  #advance() {
    if (this.#saving || performance.now() - this.#lastNext < DOUBLE_NEXT_MS) return;
    const step = this.#following;
    if (step) this.#goTo(step);
    else this.#finish();
    this.#lastNext = performance.now();
  }

  #finish() {
    finishRound(this.game, this.draft, this.deal, {
      change: this.#acts.change,
      fix: this.#acts.goTo,
      redraw: () => this.#draw(),
      waitFor: async (work) => {
        this.#saving = true;
        this.#next.textContent = "Checking…";
        const result = await work;
        this.#saving = false;
        return this.element.isConnected ? result : undefined;
      },
    });
  }

  #draw() {
    const { draft } = this;
    const { name, side } = draft.step;
    const usesKeypad = this.#usesKeypad;
    this.element.dataset.side = side;
    this.#deck.element.hidden = usesKeypad;
    this.#keypad.element.hidden = !usesKeypad;
    this.#hint.hidden = !this.#advice || (usesKeypad && this.#advice === DRAG_HINT);
    redraw(this.#hint, this.#advice);
    if (usesKeypad) this.#drawKeypad();
    else this.#deck.update(draft, this.deal.decks);

    const close = control(icon("close"), leaveScreen, { "aria-label": "Close and keep the draft" });
    const tabs = side === "score" ? this.#outTab() : this.#sides.map((s) => this.#sideTab(s));
    redraw(this.#head, close, tabs);

    const round = toRound(this.game, draft);
    redraw(this.#rail, rail(this.game, draft, round, this.#acts));
    const undo = control("Undo", () => this.#undo(), { disabled: !this.#undoable.length });
    redraw(this.#toolbar, undo, tools(this.game, draft, this.#picking, this.#acts));
    const isUnknown = draft.whole || (draft.owner && !traits(this.game.ruleset).counts_own_hand);
    const score = isUnknown
      ? ""
      : ` Round score ${figure(scoreRound(this.game.ruleset, round).get(name) ?? 0)}.`;
    redraw(this.#announcer, `${name}’s ${side}.${score}`);

    const next = this.#following;
    this.#next.classList.toggle("save", !next);
    if (next) redraw(this.#next, "Next", h("small", { class: "whose" }, this.#whose(next)));
    else
      redraw(
        this.#next,
        draft.corrects ? "Preview change" : draft.owner ? "Hand in" : "Save round",
      );
  }

  #drawKeypad() {
    const { step } = this.draft;
    const player = currentPlayer(this.draft);
    const pile = step.side === "score" ? { cards: [], typed: player.score } : player[step.side];
    const cards = pile.cards.length;
    const instead = nameOfInstead(this.game.ruleset, this.draft);
    const isDone = step.side === "hand" && !holdsCards(this.game, this.draft, step.name);
    const blank = isDone ? "Nothing to count" : "A figure or a sum";
    const advice = cards ? `Typing replaces ${counted(cards, "card")}` : blank;
    this.#keypad.update(
      h("span", { class: "whose" }, this.#whose(step)),
      pile.typed,
      instead ?? advice,
    );
  }

  #outTab() {
    const { out, owner, step } = this.draft;
    if (owner)
      return control(h("span", { class: "whose" }, this.#whose(step)), () => {}, current(true));
    const who = out === undefined ? "Optional" : (out ?? "Nobody");
    return control([h("small", {}, whoFinished(this.game.ruleset)), this.#named(who)], () =>
      askWhoWentOut(this.game.ruleset, this.draft, this.#acts.change),
    );
  }

  /** @param {Side} side */
  #sideTab(side) {
    const { game, draft } = this;
    const step = { name: draft.step.name, side };
    const worth = sideValue(
      withCut(game.ruleset, draft),
      played(toRound(game, draft)).get(step.name) ?? {},
      side,
    );
    const against = side === "hand" && traits(game.ruleset).counts_tables;
    const held = currentPlayer(draft)[side].cards.length;
    const isDropped = insteadOfHand(draft, currentPlayer(draft));
    const sofar = isDropped
      ? ""
      : draft.whole && held
        ? counted(held, "card")
        : figure(against ? -worth : worth);
    const label = h("span", { class: "whose" }, this.#whose(step), " ", h("b", {}, sofar));
    return control(label, () => this.#goTo(step), current(side === draft.step.side));
  }

  /** @param {Step} step */
  #whose({ name, side }) {
    const word = side === "hand" && !this.draft.whole ? traits(this.game.ruleset).hand : side;
    return h("span", { class: "step" }, h("span", {}, this.#named(name), "’s"), ` ${word}`);
  }

  /** @param {string} name */
  #named(name) {
    return named(
      name,
      this.draft.players.map((player) => player.name),
    );
  }
}

/** @param {boolean} isCurrent */
const current = (isCurrent) => ({ "aria-current": String(isCurrent) });
