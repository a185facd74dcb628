// Stored tables. A tab's own is in its session, for a reload, and in a slot that no other tab writes, for when the tab
// is closed. A new tab starts from the latest.
import { keysUnder, newKey, orElse } from "../storage.js";

const TABLE = "shedding.table";
const SLOTS = "shedding.table-slot.";
const OWN_SLOT = "shedding.own-slot";
const NEXT_DEAL = "shedding.next-deal";
const MOST_SLOTS = 12;

let own = null;
let slot = null;

/** Newest first, each with its `key`, `text`, `title` and `time`. */
function slots() {
  const read = (key) => orElse(() => ({ ...JSON.parse(localStorage.getItem(key)), key }), {});
  return keysUnder(SLOTS).map(read).filter(({ text }) => typeof text === "string").sort((a, b) => b.time - a.time);
}

function takeSlot(key = newKey(SLOTS)) {
  slot = key;
  orElse(() => sessionStorage.setItem(OWN_SLOT, key));
}

function shelve(key, text, title) {
  const kept = slots();
  if (kept.some((each) => each.text === text)) return;
  for (const old of kept.filter((each) => each.key !== key).slice(MOST_SLOTS - 1)) localStorage.removeItem(old.key);
  localStorage.setItem(key, JSON.stringify({ text, title, time: Date.now() }));
}

export function recall() {
  // A duplicated tab has a copy of the session, so only a reload may go on in the same slot.
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  takeSlot(isReload ? orElse(() => sessionStorage.getItem(OWN_SLOT)) : undefined);
  own = orElse(() => sessionStorage.getItem(TABLE) ?? localStorage.getItem(TABLE), null);
  return own;
}

/** Whether the text was kept. */
export function keep(text, title) {
  const before = own;
  own = text;
  try {
    sessionStorage.setItem(TABLE, text);
    const latest = localStorage.getItem(TABLE);
    // The first release wrote no slots.
    if (latest !== null && latest !== before) shelve(newKey(SLOTS), latest, "A stored game");
    if (text !== before) localStorage.setItem(TABLE, text);
    shelve(slot, text, title);
    return true;
  } catch {
    return false;
  }
}

/** Leaves the tab's table among the others, so that the next one kept does not replace it. */
export function setAside(title) {
  if (own !== null) keep(own, title);
  takeSlot();
}

export const otherTables = () => slots().filter(({ key, text }) => key !== slot && text !== own);

/** The choices that went to the editor with the rules, or null. They wait there for Play, even across a reload. */
export const recallNextDeal = () => orElse(() => JSON.parse(sessionStorage.getItem(NEXT_DEAL)), null);
export const keepNextDeal = (choices) => orElse(() => sessionStorage.setItem(NEXT_DEAL, JSON.stringify(choices)));
