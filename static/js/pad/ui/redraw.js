/**
 * Makes the page match newly built elements by changing only what differs, so that the keyboard's
 * focus and the scrolling stay where they are.
 *
 * An element that is kept takes the new one's attributes, children and `onclick`, and nothing
 * else. So a view that is redrawn may use no other handler, and must not hold on to its own
 * elements. Elements with different `data-key`s never stand in for each other.
 *
 * @import { Child } from "../../dom.js"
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
    : `${node.getAttribute("class")?.split(" ")[0]} ${node.getAttribute("data-key")}`;

/**
 * @param {any} old
 * @param {any} fresh
 */
function matchNode(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  old.onclick = fresh.onclick;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Whether a <details> is open is the player's own choice.
    if (value === old.getAttribute(name) || name === "open") continue;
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
