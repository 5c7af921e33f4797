/**
 * Makes the page match newly built elements by changing only what differs, so that the browser
 * keeps its layout and the keyboard its focus.
 *
 * An element that is kept takes the new one's attributes, children and `onclick`, and nothing
 * else. `data-key` tells apart those that must not stand in for each other, and one marked
 * `data-later` is left as it is.
 *
 * @import { Child } from "./dom.js"
 */

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function redraw(element, ...children) {
  const nodes = children
    .flat()
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
  matchChildren(element, nodes);
}

/**
 * @param {Node} parent
 * @param {Node[]} wanted
 */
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
  for (const node of wanted) {
    let old = next;
    const kind = old && kindOf(node);
    while (old && (old.nodeName !== node.nodeName || kindOf(old) !== kind)) old = old.nextSibling;
    if (old) {
      dropUntil(old);
      next = old.nextSibling;
      matchNode(old, node);
    } else parent.insertBefore(node, next);
  }
  dropUntil(null);
}

/** @type {(node: any) => string} */
const kindOf = (node) =>
  node instanceof Text
    ? ""
    : `${node.getAttribute("class")?.split(" ")[0]} ${node.getAttribute("data-key")} ${node.getAttribute("data-later")}`;

/**
 * @param {any} old
 * @param {any} fresh
 */
function matchNode(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (fresh.hasAttribute("data-later")) return;
  if (fresh.onclick !== old.onclick) old.onclick = fresh.onclick;
  if (old.isEqualNode(fresh) && !fresh.querySelector("a, button")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    // The page's policy forbids setting a style as an attribute.
    if (name === "style") old.style.cssText = value;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const { value } = fresh;
  matchChildren(old, [...fresh.childNodes]);
  // Once something has been picked, the options' attributes no longer say what shows.
  if (old instanceof HTMLSelectElement) old.value = value;
}
