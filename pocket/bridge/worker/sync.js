// Carries a sync's requests between Python and the group's server. The network is waited for
// outside Python's queue, and Python's steps wait until the player has paused.

const STATE = "/data/sync.json";
const PAUSE_MS = 1500;
const LONGEST_REQUEST_MS = 120_000;
const TELL_EVERY_MS = 3000;
const JSON_TYPE = { "content-type": "application/json" };

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// The key must reach only the link's own server, so no redirect is followed.
async function send({ server, action, key }, body) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), LONGEST_REQUEST_MS);
  try {
    const answer = await fetch(`${server}/sync/${action}`, {
      method: "POST",
      headers: { ...JSON_TYPE, authorization: `Bearer ${key}` },
      body,
      credentials: "omit",
      redirect: "error",
      referrerPolicy: "no-referrer",
      signal: stop.signal,
    });
    const text = await answer.text();
    if (answer.headers.has("Scorekeeper")) return { status: answer.status, text };
  } catch {
    /* no signal */
  } finally {
    clearTimeout(timer);
  }
  return { status: 0, text: "" };
}

export function createSync(server, tellPages) {
  let [running, isAskedFor, usedAt] = [null, false, 0];

  async function step(answer) {
    while (performance.now() - usedAt < PAUSE_MS) await sleep(PAUSE_MS / 5);
    const body = new TextEncoder().encode(answer ? JSON.stringify(answer) : "").buffer;
    const request = { method: "POST", address: "sync/step", headers: JSON_TYPE, body };
    const { status, content } = await server.answer(request);
    if (status !== 200) throw new Error(`The sync has stopped with ${status}.`);
    return JSON.parse(new TextDecoder().decode(content));
  }

  // Resolves to whether the server's last answer to each kind of request was a good one.
  async function syncOnce() {
    let [answer, hasPulled, toldAt] = [null, false, performance.now()];
    const statuses = {};
    for (let next; (next = await step(answer));) {
      const { body, ...request } = next;
      answer = { request, ...await send(request, body) };
      statuses[request.action] = answer.status;
      hasPulled ||= request.action === "pull";
      if (performance.now() - toldAt > TELL_EVERY_MS) {
        toldAt = performance.now();
        await tellPages({ synced: { hasPulled: false } });
      }
    }
    if (answer) await tellPages({ synced: { hasPulled } });
    return Object.values(statuses).every((status) => status === 200);
  }

  async function syncWhileAskedFor() {
    let hasWorked;
    try {
      while (isAskedFor) {
        isAskedFor = false;
        hasWorked = await server.hasFile(STATE) ? await syncOnce() : true;
      }
    } finally {
      running = null;
    }
    return hasWorked;
  }

  function run() {
    isAskedFor = true;
    return running ??= syncWhileAskedFor();
  }

  // Some browsers then start the worker once there is a signal, with the app closed.
  async function runOrLeaveToBrowser() {
    if (!await run()) await self.registration.sync?.register("sync").catch(() => {});
  }

  return {
    afterChange() {
      usedAt = performance.now();
      runOrLeaveToBrowser().catch(console.error);
    },
    onMessage(event) {
      if (event.data === "in use") usedAt = performance.now();
      if (event.data === "put away") usedAt = -PAUSE_MS; // a phone may soon suspend the worker
      if (["sync", "put away"].includes(event.data)) event.waitUntil(runOrLeaveToBrowser());
    },
    // The browser tries again later if this fails.
    onBackgroundSync: (event) =>
      event.waitUntil(run().then((hasWorked) => hasWorked || Promise.reject())),
  };
}
