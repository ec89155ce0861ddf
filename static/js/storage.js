// What the phone keeps by itself. A browser may refuse storage, and the app then works without it.

const tolerant = (storage, act) => (value) => {
  try { return act(window[storage], value); } catch { return null; }
};

export const shelf = (storage, key) => ({
  get: tolerant(storage, (store) => JSON.parse(store.getItem(key()))),
  put: tolerant(storage, (store, value) => store.setItem(key(), JSON.stringify(value))),
  clear: tolerant(storage, (store) => store.removeItem(key())),
});

export const keysIn = (storage, prefix) =>
  (tolerant(storage, Object.keys)() ?? []).filter((key) => key.startsWith(prefix));

// A session's saves that have had no answer. All its tabs share the one list.
export const outbox = (session) => shelf("localStorage", () => "outbox:" + session);

export const sessionsWithUnsent = () =>
  keysIn("localStorage", "outbox:").map((key) => key.slice("outbox:".length));
