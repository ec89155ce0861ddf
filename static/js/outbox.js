// The state of a save. It is stored until the server has answered it, and is sent again,
// unchanged, until then. Its idempotency key makes that safe. A form is `{ action, body }`.
//
//   idle      no form is under way
//   sending   just sent
//   waiting   the answer is slow or was lost
//   busy      the server answered 5xx
//   refused   the server will not take it, so only the user retries

const SLOW_MS = 1500;
const RETRY_MS = [500, 1000, 2000, 3000];
const REFUSALS = [400, 403, 404, 413];

// Checking a form or dropping it saves nothing, so it is never stored and gets no notice.
const isSave = (form) => Boolean(form) && !new URLSearchParams(form.body).has("do");

// `setTimer(action, ms)` replaces the previous timer, or with no action just cancels it.
export function createOutbox({ session, store, send, render, setTimer }) {
  let state = { status: "idle", form: null, attempt: 0, failures: 0 };

  function update(changes, action, ms) {
    state = { ...state, ...changes };
    setTimer(action, ms);
    const notice = isSave(state.form) && state.status !== "sending" ? state.status : null;
    render({ locked: Boolean(state.form), notice });
  }

  // The stored list may also hold other tabs' saves.
  function setForm(form, status) {
    const saves = (store.get(session) ?? [])
      .filter(({ body }) => body !== state.form?.body && body !== form?.body);
    if (isSave(form)) saves.unshift(form);
    if (saves.length) store.set(session, saves);
    else store.remove(session);
    update({ form, status, failures: 0 });
  }

  const cancel = () => setForm(null, "idle");

  // The page sends a form for the first time. Returns the attempt's number, for `receive`.
  function submit(form) {
    setForm(form, "sending");
    update({ attempt: state.attempt + 1 }, () => update({ status: "waiting" }), SLOW_MS);
    return state.attempt;
  }

  function retry() {
    if (!state.form) return;
    const status = state.status === "sending" ? "waiting" : state.status;
    update({ status, attempt: state.attempt + 1 });
    send(state.form, state.attempt);
  }

  // Sends the first stored save. With none, asks the server to show an outdated draft's conflict.
  function sendNext(draft) {
    const form = store.get(session)?.[0] ?? (draft && { ...draft, body: draft.body + "&do=check" });
    if (!form) return;
    setForm(form, "waiting");
    retry();
  }

  // An attempt has ended: with the app's HTTP status if any, and `shown` if the page shows the
  // answer. Returns whether that has settled the form.
  function receive(attempt, { status, shown }) {
    if (attempt !== state.attempt) return false;
    if (shown) {
      cancel();
      return true;
    }
    if (!state.form) return false;
    if (!REFUSALS.includes(status)) {
      const changes = { status: status >= 500 ? "busy" : "waiting", failures: state.failures + 1 };
      update(changes, retry, RETRY_MS[state.failures] ?? RETRY_MS.at(-1));
    } else if (isSave(state.form)) update({ status: "refused" });
    else cancel();
    return false;
  }

  return { submit, receive, retry, cancel, sendNext, isIdle: () => !state.form };
}
