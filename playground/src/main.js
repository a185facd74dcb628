import "./base.css";
import "./table.css";
import "./page.css";
import "./editor.css";
import { mountEditor } from "./editor.js";
import { startMainEngine } from "./engine.js";
import { catchFocus } from "./focus.js";
import { ignoreRepeats } from "./repeats.js";
import { mountTable } from "./table/index.js";
import { mountTabs } from "./tabs.js";

const show = mountTabs(document.getElementById("masthead"));

function showTable() {
  show("table");
  scrollTo(0, 0);
}

const { call } = startMainEngine((text) => (document.getElementById("engine-status").textContent = text));

const table = mountTable(document.getElementById("table"), { call, onEdit: (text) => editor.open(text) });
const editor = mountEditor(document.getElementById("editor"), {
  call,
  onOpen: () => show("editor"),
  onPlay(text) {
    showTable();
    return table.playText(text);
  },
  onCounterexample(save) {
    showTable();
    return table.openSave(save);
  },
});

ignoreRepeats();
catchFocus(() => (document.getElementById("table").hidden ? editor : table).focus());
