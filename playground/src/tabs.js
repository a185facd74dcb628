// The header's tabs. The choice outlasts a reload.

const KEY = "shedding.tab";
const LABELS = { table: "Table", editor: "Editor" };

/** Returns `show(id)`, which brings the section with that id to the front. */
export function mountTabs(header) {
  const list = document.createElement("div");
  list.role = "tablist";
  const ids = Object.keys(LABELS);
  const tabs = ids.map((id, index) => {
    const tab = Object.assign(document.createElement("button"), { id: `${id}-tab`, role: "tab" });
    tab.textContent = LABELS[id];
    tab.setAttribute("aria-controls", id);
    tab.onclick = () => show(id);
    tab.onkeydown = ({ key }) => {
      if (key === "ArrowLeft" || key === "ArrowRight") show(ids[1 - index]).focus();
    };
    return tab;
  });
  list.append(...tabs);
  header.append(list);

  function show(chosen) {
    ids.forEach((id, index) => {
      document.getElementById(id).hidden = id !== chosen;
      tabs[index].ariaSelected = String(id === chosen);
    });
    history.replaceState({ [KEY]: chosen }, "");
    return tabs[ids.indexOf(chosen)];
  }

  show(history.state?.[KEY] ?? ids[0]);
  return show;
}
