// A browser may refuse storage, or have none left. The page then goes on without it.

export function orElse(action, fallback) {
  try {
    return action() ?? fallback;
  } catch {
    return fallback;
  }
}

export const keysUnder = (prefix) => orElse(() => Object.keys(localStorage), []).filter((key) => key.startsWith(prefix));

export const newKey = (prefix) => `${prefix}${Date.now()}.${Math.random().toString(36).slice(2)}`;
