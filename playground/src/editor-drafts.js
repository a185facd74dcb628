// The visitor's rule files. Each has its own key in storage, so opening one never overwrites another, in any tab.

import { keysUnder, newKey, orElse } from "./storage.js";

const PREFIX = "shedding.draft.";
const CURRENT = "shedding.current-draft";
const OWN_TEXT = "shedding.own-text";

function stored(id) {
  const text = orElse(() => localStorage.getItem(id), null);
  return text === null ? null : { id, text };
}

export function titleOf(text) {
  return /^[ \t]*(?:game|house rule|family)[ \t]+["“]([^"”\n]{1,60})/im.exec(text)?.[1] ?? "Untitled";
}

/** `onUnsaved` is called whenever storage refuses an edit. The draft then lasts as long as the page. */
export function openDrafts(firstText, { onUnsaved, onChangedElsewhere }) {
  const unsaved = new Map();
  let current = null;
  // What this tab last typed or opened, and that text again once another tab has written over it.
  let own = orElse(() => sessionStorage.getItem(OWN_TEXT), null);
  let displaced = null;

  function all() {
    const every = new Set([...keysUnder(PREFIX), ...unsaved.keys(), ...(current ? [current.id] : [])]);
    return [...every].sort().map((id) => (id === current?.id ? current : (unsaved.get(id) ?? stored(id)))).filter(Boolean);
  }

  function store(draft) {
    try {
      localStorage.setItem(draft.id, draft.text);
      unsaved.delete(draft.id);
    } catch {
      unsaved.set(draft.id, draft);
    }
  }

  function setOwn(text) {
    own = text;
    orElse(() => sessionStorage.setItem(OWN_TEXT, text));
  }

  function save() {
    store(current);
    setOwn(current.text);
    orElse(() => [localStorage, sessionStorage].forEach((storage) => storage.setItem(CURRENT, current.id)));
  }

  /** Gives this tab's text a draft of its own, if the open one no longer holds it. */
  function rescue() {
    displaced = null;
    if (!own?.trim() || own === firstText || current?.text.includes(own)) return;
    if (!all().some(({ text }) => text === own)) store({ id: newKey(PREFIX), text: own });
    displaced = own;
    setOwn("");
  }

  /** Turns to the draft with this text, or to a new one. Returns the draft left behind, unless it was empty. */
  function open(text) {
    const left = current;
    if (left?.text === text) return null;
    current = all().find((draft) => draft.text === text) ?? { id: newKey(PREFIX), text };
    save();
    if (!left || left.text.trim()) return left;
    unsaved.delete(left.id);
    orElse(() => localStorage.removeItem(left.id));
    return null;
  }

  function edit(text) {
    current.text = text;
    save();
    if (unsaved.has(current.id)) onUnsaved();
  }

  addEventListener("storage", ({ key }) => {
    const theirs = key === current.id && stored(key);
    if (!theirs || theirs.text === current.text) return;
    current = theirs;
    rescue();
    onChangedElsewhere();
  });

  const lastOpen = orElse(() => sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT), null);
  current = all().find((draft) => draft.id === lastOpen);
  rescue();
  if (current) save();
  else open(firstText);
  return { all, open, edit, current: () => current, displaced: () => displaced };
}
