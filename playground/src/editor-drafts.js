// The visitor's rule files. Each has its own key in storage, so opening one never overwrites another, in any tab.

const PREFIX = "shedding.draft.";
const CURRENT = "shedding.current-draft";

function orElse(action, fallback) {
  try {
    return action() ?? fallback;
  } catch {
    return fallback;
  }
}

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

  function all() {
    const ids = orElse(() => Object.keys(localStorage), []).filter((id) => id.startsWith(PREFIX));
    const every = new Set([...ids, ...unsaved.keys(), ...(current ? [current.id] : [])]);
    return [...every].sort().map((id) => (id === current?.id ? current : (unsaved.get(id) ?? stored(id)))).filter(Boolean);
  }

  function save() {
    try {
      localStorage.setItem(current.id, current.text);
      for (const storage of [localStorage, sessionStorage]) storage.setItem(CURRENT, current.id);
      unsaved.delete(current.id);
    } catch {
      unsaved.set(current.id, current);
    }
  }

  /** Turns to the draft with this text, or to a new one. Returns the draft left behind, unless it was empty. */
  function open(text) {
    const left = current;
    if (left?.text === text) return null;
    const id = `${PREFIX}${Date.now()}.${Math.random().toString(36).slice(2)}`;
    current = all().find((draft) => draft.text === text) ?? { id, text };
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
    onChangedElsewhere();
  });

  const lastOpen = orElse(() => sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT), null);
  current = all().find((draft) => draft.id === lastOpen);
  if (current) save();
  else open(firstText);
  return { all, open, edit, current: () => current };
}
