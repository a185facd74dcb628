/** An element. Children that are strings become text nodes, so no text is ever read as HTML. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "vars") Object.entries(value).forEach(([key, each]) => element.style.setProperty(`--${key}`, each));
    else if (name === "class") element.className = [value].flat().filter(Boolean).join(" ");
    else if (value === undefined || value === null) continue;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Redraws, then returns the focus to the element with the same `data-key`, if there is one. */
export function keepingFocus(root, redraw) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  redraw();
  if (!focused || focused.isConnected) return;
  [...root.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused.dataset.key)?.focus({ preventScroll: true });
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count) => `${count} card${count === 1 ? "" : "s"}`;
