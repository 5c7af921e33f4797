/**
 * Makes the page match newly built elements by changing only what differs, so that the keyboard's
 * focus and the scrolling stay where they are.
 *
 * An element that is kept takes the new one's attributes, handlers, value and children. So a view
 * must not hold on to its own elements. Elements with different `data-key`s never stand in for each
 * other.
 *
 * @import { Child } from "../../dom.js"
 */

import { h, handlersOf } from "../../dom.js";

/** Asks for the screen and any dialog to be drawn again, after a change to what they show. */
export const redrawPad = () => dispatchEvent(new Event("redraw"));

/** @type {(element: Element, ...children: Child[]) => void} */
export function redraw(element, ...children) {
  matchChildren(element, [...h("div", {}, ...children).childNodes]);
}

/** @type {(parent: Node, wanted: Node[]) => void} */
function matchChildren(parent, wanted) {
  let next = parent.firstChild;
  /** @param {Node | null} end */
  function dropUntil(end) {
    while (next && next !== end) {
      const dropped = next;
      next = next.nextSibling;
      dropped.remove();
    }
  }
  const wantedKinds = wanted.map(kindOf);
  for (const [index, node] of wanted.entries()) {
    let old = next;
    while (old && kindOf(old) !== wantedKinds[index]) old = old.nextSibling;
    // A field that is being typed in must not be dropped for the sake of a new line above it.
    if (old && !holdsFocus(next, old, wantedKinds.slice(index + 1))) {
      dropUntil(old);
      next = old.nextSibling;
      matchNode(old, node);
    } else parent.insertBefore(node, next);
  }
  dropUntil(null);
}

/**
 * Returns whether the focus is in one of these siblings, and a later node could still keep it.
 * @type {(first: Node | null, end: Node, laterKinds: string[]) => boolean}
 */
function holdsFocus(first, end, laterKinds) {
  for (let node = first; node && node !== end; node = node.nextSibling) {
    if (node.contains(document.activeElement)) return laterKinds.includes(kindOf(node));
  }
  return false;
}

/** @type {(node: any) => string} */
function kindOf(node) {
  if (node instanceof Text) return "";
  return `${node.nodeName} ${node.getAttribute("class")?.split(" ")[0]} ${node.getAttribute("data-key")}`;
}

/** @type {(old: any, fresh: any) => void} */
function matchNode(old, fresh) {
  if (old === fresh) return;
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const handlers = handlersOf.get(fresh) ?? {};
  for (const name in { ...handlersOf.get(old), ...handlers }) old[name] = handlers[name] ?? null;
  handlersOf.set(old, handlers);
  matchAttributes(old, fresh);
  const { value, checked } = fresh;
  matchChildren(old, [...fresh.childNodes]);
  // Once a control has been used, its attributes no longer say what it shows.
  if (old.matches("input:not([type=file]), select, textarea")) {
    if (old.value !== value) old.value = value;
    old.checked = checked;
  }
}

/** @type {(old: HTMLElement, fresh: HTMLElement) => void} */
function matchAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Whether a <details> is open is the player's own choice.
    if (value === old.getAttribute(name) || name === "open") continue;
    // The page's policy forbids setting a style as an attribute.
    if (name === "style") old.style.cssText = value ?? "";
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}
