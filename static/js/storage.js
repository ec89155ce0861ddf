// JSON in the browser's storage. A browser may refuse storage, and the app then works without it.

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function jsonStore(name, prefix) {
  const storage = () => globalThis[name];
  return {
    get: (path) => attempt(() => JSON.parse(storage().getItem(prefix + path))),
    set: (path, value) => attempt(() => storage().setItem(prefix + path, JSON.stringify(value))),
    remove: (path) => attempt(() => storage().removeItem(prefix + path)),
    paths: () =>
      (attempt(() => Object.keys(storage())) ?? [])
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length)),
  };
}

// By a page's path: its half-entered form, in this tab.
export const drafts = jsonStore("sessionStorage", "draft:");

// By a session's path: the list of its unanswered saves, from all tabs.
export const unsentSaves = jsonStore("localStorage", "outbox:");

// By a ranking's path: the name that this phone looks for.
export const soughtNames = jsonStore("localStorage", "sought:");
