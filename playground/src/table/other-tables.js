// The list of the tables that other tabs and earlier visits left.
import { fill, h, keepingFocus } from "./dom.js";
import { otherTables } from "./storage.js";

export function createOtherTables(resume) {
  const summary = h("summary");
  const list = h("ul");
  const element = h("details", { class: "other-tables", hidden: true }, summary, list);

  function item({ key, text, title, time }) {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return h("li", {}, h("button", { type: "button", "data-key": key, onclick: () => resume(text) }, title, h("small", {}, when)));
  }

  function draw() {
    const tables = otherTables();
    element.hidden = tables.length === 0;
    summary.textContent = `Other tables (${tables.length})`;
    const fresh = h("ul", {}, tables.map(item));
    if (!fresh.isEqualNode(list)) keepingFocus(list, () => fill(list, [...fresh.childNodes]));
  }

  addEventListener("storage", draw);
  return { element, draw };
}
