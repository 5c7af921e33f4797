/**
 * Draws a result as a picture. It is always in the light colours, as others will see it.
 *
 * @typedef {object} Result
 * @property {string} heading
 * @property {string[]} about
 * @property {{name: string, figure: string, leads: boolean}[]} rows
 * @property {string[]} notes
 */

import { h } from "../../dom.js";

const [WIDTH, MARGIN, ROW, LINE] = [1080, 60, 104, 54];
const [SEA, SAND, PAPER, SUN, INK] = ["#0b5563", "#f7f0e1", "#fffdf8", "#f3c26b", "#1f2e2e"];
const [PLAIN, DISPLAY] = ["system-ui, sans-serif", "ui-serif, Georgia, serif"];

/** @param {Result} result */
export function drawPicture({ heading, about, rows, notes }) {
  const top = 250 + about.length * LINE;
  const foot = top + 50 + rows.length * ROW;
  const canvas = h("canvas", { width: WIDTH, height: foot + 40 + notes.length * LINE });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

  /** @type {(colour: string, x: number, y: number, height: number, radius?: number) => void} */
  function box(colour, x, y, height, radius = 0) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, WIDTH - 2 * x, height, radius);
    pen.fill();
  }
  /**
   * Text that is too long is written smaller, so that none of it is cut off.
   * @param {string} text
   * @param {number} y
   * @param {{colour?: string, size?: number, face?: string, side?: CanvasTextAlign, room?: number}} look
   */
  function write(text, y, { colour = INK, size = 36, face = PLAIN, side = "center", room = 940 }) {
    /** @param {number} pixels */
    const font = (pixels) => `${size > 40 ? 700 : 400} ${pixels}px ${face}`;
    Object.assign(pen, {
      font: font(size),
      fillStyle: colour,
      textAlign: side,
      textBaseline: "middle",
    });
    pen.font = font(size * Math.min(1, room / pen.measureText(text).width));
    const inset = MARGIN + 32;
    pen.fillText(text, side === "left" ? inset : side === "right" ? WIDTH - inset : WIDTH / 2, y);
  }

  box(SAND, 0, 0, canvas.height);
  box(SEA, 0, 0, top);
  write("♠\ufe0e ♥\ufe0e ♣\ufe0e ♦\ufe0e", 70, { colour: SUN, size: 48 });
  write(heading, 160, { colour: PAPER, size: 80, face: DISPLAY });
  for (const [nth, line] of about.entries()) write(line, 246 + nth * LINE, { colour: PAPER });
  for (const [nth, { name, figure, leads }] of rows.entries()) {
    const y = top + 40 + nth * ROW;
    box(leads ? SUN : PAPER, MARGIN, y, ROW - 12, 24);
    write(figure, y + 48, { size: 52, side: "right", room: 440 });
    write(name, y + 48, { size: 48, side: "left", room: 860 - pen.measureText(figure).width });
  }
  for (const [nth, line] of notes.entries()) write(line, foot + 24 + nth * LINE, {});
  return canvas;
}
