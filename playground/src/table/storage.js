// A browser may refuse storage, or have none left. The game then goes on without it.
const KEY = "shedding.table";

export function recall() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Whether the text was kept. */
export function keep(text) {
  try {
    localStorage.setItem(KEY, text);
    return true;
  } catch {
    return false;
  }
}
