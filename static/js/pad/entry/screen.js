/**
 * The screen on which a round is entered: a header, the deck or the keypad, and the rail.
 *
 * @import { Child } from "../../dom.js"
 * @import { Game, Side } from "../types.js"
 * @import { Handlers } from "./board.js"
 * @import { Draft, Player, Step } from "./draft.js"
 */

import { JOKER } from "../../cards.js";
import { clipped, h, icon } from "../../dom.js";
import { redraw } from "../../redraw.js";
import { counted, figure, signed } from "../../words.js";
import { choice, openDialog } from "../dialog.js";
import { countsTables, isGin, scoreRound, sideValue } from "../formulas.js";
import { leaveScreen } from "../navigation.js";
import { onLift, plannable, pretend } from "../plans.js";
import { dealFor } from "../scoring.js";
import { read } from "../storage.js";
import { whoFinished } from "../views/frame.js";
import { board } from "./board.js";
import {
  currentPile,
  currentPlayer,
  firstStep,
  isDealtIn,
  isFilled,
  isTouched,
  nextStep,
  SIDES,
  toEntry,
  toRound,
} from "./draft.js";
import { keepDraft } from "./drafts.js";
import { control, extraTools } from "./extras.js";
import { finishRound } from "./finish.js";
import { afterKey } from "./keypad.js";
import { picking } from "./picking.js";

const DOUBLE_NEXT_MS = 350;
const RAIL_HOLDS = 8;

/**
 * @param {Game} game
 * @param {Draft} draft
 */
export function openEntry(game, draft) {
  const { handlers } = new EntryScreen(game, draft);
  onLift(() => (board.user = handlers));
  board.isBlank = false;
}

export class EntryScreen {
  /** @type {string[]} */
  #undoable = [];
  #lastNext = Number.NEGATIVE_INFINITY;
  #saving = false;
  #showHint = !read("knows-drag");

  /**
   * @param {Game} game
   * @param {Draft} draft
   */
  constructor(game, draft) {
    this.game = game;
    this.draft = draft;
    const dealtIn = draft.players.filter((player) => isDealtIn(draft, player));
    const deal = dealFor(
      game,
      dealtIn.map((player) => player.name),
    );
    const corrected = game.rounds.find(({ id }) => id === draft.roundId);
    this.deal = { ...deal, decks: corrected?.decks ?? deal.decks };
    /** @type {Handlers} */
    this.handlers = {
      ...picking(
        draft,
        { ...this.deal, jokers: game.ruleset.jokers },
        {
          change: (edit) => this.#change(edit),
          preview: (cards) => this.#preview(cards),
        },
      ),
      press: (key) => this.#press(key),
      type: (event) => this.#onKey(event),
      advance: () => this.#advance(),
    };
    board.rail.classList.toggle("crowded", draft.players.length > RAIL_HOLDS);
    this.#arriveAt(draft.step);
    this.#draw();
  }

  get #usesKeypad() {
    const { mode, step } = this.draft;
    return step.side === "score" || mode === "points";
  }

  /** Gin's tables count for nothing, and "deadwood" needs the room. */
  get #sides() {
    const isNeeded = !isGin(this.game.ruleset) || isFilled(currentPlayer(this.draft).table);
    return SIDES.filter((side) => isNeeded || side === "hand" || side === this.draft.step.side);
  }

  /** A correction goes straight to its preview: the rail leads to whatever else needs mending. */
  get #following() {
    return this.draft.corrects ? undefined : nextStep(this.game, this.draft);
  }

  /** @param {() => void} edit */
  #change(edit) {
    if (this.#saving) return;
    this.#undoable.push(JSON.stringify(this.draft));
    edit();
    this.#settle();
  }

  #settle() {
    onLift(() => (this.#lastNext = Number.NEGATIVE_INFINITY));
    keepDraft(this.game, this.draft);
    this.#draw();
  }

  #undo() {
    const before = JSON.parse(this.#undoable.pop() ?? JSON.stringify(this.draft));
    for (const key of Object.keys(this.draft)) Reflect.deleteProperty(this.draft, key);
    Object.assign(this.draft, before);
    this.#settle();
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
    this.#moveOn(() => this.#arriveAt(step));
  }

  /** @param {() => void} move Changes nothing but the draft's step and mode. */
  #moveOn(move) {
    const { draft } = this;
    const { step, mode } = draft;
    pretend(move, () => Object.assign(draft, { step, mode }));
    onLift(move);
    this.#settle();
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
    else if (event.key === "Enter" && event.target === board.element) this.#advance();
    else if (this.#usesKeypad && /^([\d+-]|Backspace)$/.test(event.key)) {
      this.#press(event.key);
      board.element.focus();
    }
  }

  #advance() {
    if (this.#saving || performance.now() - this.#lastNext < DOUBLE_NEXT_MS) return;
    const step = this.#following;
    if (step) this.#goTo(step);
    else this.#finish();
    onLift(() => (this.#lastNext = performance.now()));
  }

  #finish() {
    finishRound(this.game, this.draft, this.deal, {
      change: (edit) => this.#change(edit),
      fix: (step) => this.#goTo(step),
      redraw: () => this.#draw(),
      waitFor: async (work) => {
        onLift(() => {
          this.#saving = true;
          board.next.textContent = "Checking…";
        });
        const result = await work;
        this.#saving = false;
        return board.user === this.handlers ? result : undefined;
      },
    });
  }

  #askWhoWentOut() {
    /** @type {(label: Child, out: string | null) => Node} */
    const option = (label, out) =>
      choice(label, () => this.#change(() => Object.assign(this.draft, { out })));
    const options = this.draft.players.map(({ name }) => option(clipped(name), name));
    openDialog(
      whoFinished(this.game.ruleset),
      h("div", { class: "names" }, options, option("Nobody", null)),
    );
  }

  #draw() {
    const { draft } = this;
    const { name, side } = draft.step;
    const usesKeypad = this.#usesKeypad;
    const drawInput = usesKeypad ? this.#keypadChange() : board.deck.change(draft, this.deal.decks);
    const close = control(icon("close"), leaveScreen, { "aria-label": "Close and keep the draft" });
    const tabs = side === "score" ? this.#outTab() : this.#sides.map((s) => this.#sideTab(s));
    const scores = scoreRound(this.game.ruleset, toRound(this.game, draft));
    const players = draft.players.map((player) => this.#railButton(player, scores));
    const tools = this.#tools();
    const next = this.#following;
    const nextLabel = next
      ? ["Next", h("small", { class: "whose" }, this.#whose(next, false))]
      : draft.corrects
        ? "Preview change"
        : "Save round";
    const apply = () => {
      board.element.dataset.side = side;
      board.show(usesKeypad);
      board.hint.hidden = usesKeypad || !this.#showHint;
      drawInput();
      redraw(board.head, close, tabs);
      redraw(board.rail, players);
      redraw(board.tools, tools);
      board.announcer.textContent = `${name}’s ${side}.${draft.whole ? "" : ` Round score ${figure(scores.get(name) ?? 0)}.`}`;
      board.next.classList.toggle("save", !next);
      redraw(board.next, nextLabel);
    };
    // Until this round has the board it is parked, and a plan may draw on it.
    if (board.user === this.handlers) onLift(apply);
    else apply();
  }

  #keypadChange() {
    const { step } = this.draft;
    const player = currentPlayer(this.draft);
    const pile = step.side === "score" ? { cards: [], typed: player.score } : player[step.side];
    const cards = pile.cards.length;
    const blank = cards ? `Typing replaces ${counted(cards, "card")}` : "A figure or a sum";
    return () =>
      board.keypad.update(h("span", { class: "whose" }, this.#whose(step)), pile.typed, blank);
  }

  #outTab() {
    const { out } = this.draft;
    const who = out === undefined ? "Optional" : (out ?? "Nobody");
    return control(
      [h("small", {}, whoFinished(this.game.ruleset)), clipped(who)],
      plannable(() => this.#askWhoWentOut()),
    );
  }

  /** @param {Side} side */
  #sideTab(side) {
    const { game, draft } = this;
    const step = { name: draft.step.name, side };
    const worth = sideValue(game.ruleset, toEntry(game, draft, currentPlayer(draft)), side);
    const against = side === "hand" && countsTables(game.ruleset);
    const held = currentPlayer(draft)[side].cards.length;
    const sofar = draft.whole ? counted(held, "card") : figure(against ? -worth : worth);
    const label = [h("small", { class: "whose" }, this.#whose(step)), sofar];
    return control(
      label,
      plannable(() => this.#goTo(step)),
      current(side === draft.step.side),
    );
  }

  /**
   * @param {Player} player
   * @param {Map<string, number>} scores
   */
  #railButton(player, scores) {
    const { game, draft } = this;
    const { name } = player;
    const score = scores.get(name);
    const waits =
      isGin(game.ruleset) &&
      draft.mode !== "scores" &&
      draft.players.some((one) => one.name !== draft.out && !isTouched(one));
    const isKnown = !draft.whole && !waits && (score || isTouched(player));
    const points = score === undefined ? "away" : isKnown ? signed(score) : "…";
    const star = name === draft.out && h("span", { role: "img", "aria-label": "went out" }, " ★");
    const label = [h("small", { class: "whose" }, clipped(name), star), points];
    return control(
      label,
      plannable(() => this.#goTo(firstStep(game, draft, name))),
      current(name === draft.step.name),
    );
  }

  #tools() {
    const { draft } = this;
    const undo = control("Undo", () => this.#undo(), { disabled: !this.#undoable.length });
    if (draft.step.side === "score") return undo;
    const switchMode = plannable(() =>
      this.#moveOn(() => (draft.mode = draft.mode === "cards" ? "points" : "cards")),
    );
    const extras = extraTools(
      this.game.ruleset,
      draft,
      (edit) => this.#change(edit),
      () => this.handlers.tap(JOKER),
    );
    return [undo, control(draft.mode === "cards" ? "123" : "Cards", switchMode), ...extras];
  }

  /** @param {Step} step */
  #whose({ name, side }, hasRoom = true) {
    const isDeadwood = hasRoom && side === "hand" && isGin(this.game.ruleset) && !this.draft.whole;
    return [clipped(name), `’s ${isDeadwood ? "deadwood" : side}`];
  }
}

/** @param {boolean} isCurrent */
const current = (isCurrent) => ({ "aria-current": String(isCurrent) });
