// How to play: the rules' own rulebook, in a dialog.
import MarkdownIt from "markdown-it";
import { fill, h } from "./dom.js";

// Only what a rulebook uses. Raw HTML, links and images stay as the text that they were written in.
const markdown = new MarkdownIt("zero").enable(["heading", "list", "emphasis", "backticks", "escape", "entity"]);
const HEADINGS = { h1: "h3", h2: "h4", h3: "h5" }; // They stand under the dialog's own.

/** Elements are made from the tokens, so that no text passes through the browser's HTML parser. */
function elements(tokens) {
  const open = [h("div")];
  for (const { type, tag, nesting, hidden, content, children } of tokens) {
    if (hidden) continue;
    if (nesting > 0) open.push(open.at(-1).appendChild(h(HEADINGS[tag] ?? tag)));
    else if (nesting < 0) open.pop();
    else if (children) open.at(-1).append(...elements(children));
    else open.at(-1).append(type === "code_inline" ? h("code", {}, content) : content);
  }
  return [...open[0].childNodes];
}

export function createRulebook() {
  const text = h("article", { tabindex: 0, autofocus: true, "aria-label": "Rules" });
  const form = h("form", { method: "dialog" }, h("h2", {}, "How to play"), text, h("footer", {}, h("button", { class: "primary" }, "Close")));
  const closeFromOutside = ({ target }) => target === dialog && dialog.close();
  const dialog = h("dialog", { class: "sheet rulebook", "aria-label": "How to play", onclick: closeFromOutside }, form);

  /** `read` resolves to the Markdown. */
  async function open(read) {
    fill(text, h("p", {}, "Reading the rules…"));
    dialog.showModal();
    try {
      fill(text, elements(markdown.parse(await read(), {})));
    } catch (error) {
      fill(text, h("p", { role: "alert" }, error.message));
    }
  }

  return { dialog, open };
}
