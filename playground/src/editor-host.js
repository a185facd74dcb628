// The game that a house rule is tried on. The choice is a comment in the text, so drafts and links carry it.

import { make } from "./editor-elements.js";

export function createHostChooser(view, { call, onError }) {
  const menu = make("select", { ariaLabel: "Tried on", onchange: () => choose().catch(onError) });
  const element = make("label", { className: "editor-host", hidden: true }, make("span", {}, "This house rule is tried on"), menu);

  async function choose() {
    const text = view.text();
    const changed = await call("editing.choose_host", { text, game: menu.value });
    if (view.text() === text) view.change(changed);
  }

  async function listGames() {
    const { games } = await call("catalogue");
    menu.replaceChildren(...games.map(({ name, title }) => make("option", { value: name }, title)));
  }

  /** A text that is too broken to read leaves the menu as it is. */
  async function update() {
    const text = view.text();
    const found = await call("editing.host", { text }).catch(() => undefined);
    if (found && !menu.length) await listGames().catch(onError);
    if (found === undefined || view.text() !== text) return;
    element.hidden = found === null;
    if (found !== null) menu.value = found;
  }

  return { element, update };
}
