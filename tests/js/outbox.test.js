import { deepStrictEqual as same } from "node:assert";

import { createOutbox } from "../../static/js/outbox.js";

const SESSION = "/s/abc";
const ROUND = { action: "/s/abc/record/round", body: "key=1&revision=5&lowest=1" };
const OTHER = { action: "/s/abc/record/round", body: "key=2&revision=5&lowest=2" };
const DROP = { action: ROUND.action, body: ROUND.body + "&do=drop" };
const SHOWN = { status: 200, shown: true };
const LOST = { status: null, shown: false };
const IDLE = { locked: false, notice: null };

// An outbox, with a record of all that it does.
function phone(...stored) {
  const store = new Map(stored.length ? [[SESSION, stored]] : []);
  const page = { sent: [], view: IDLE, stored: () => store.get(SESSION) };
  page.outbox = createOutbox({
    session: SESSION,
    store: {
      get: (path) => store.get(path),
      set: (path, saves) => store.set(path, saves),
      remove: (path) => store.delete(path),
    },
    send(form, attempt) {
      page.sent.push(form);
      page.attempt = attempt;
    },
    render: (view) => (page.view = view),
    setTimer: (action, ms) => (page.timer = action && { action, ms }),
  });
  page.submit = (form) => (page.attempt = page.outbox.submit(form));
  page.receive = (result) => page.outbox.receive(page.attempt, result);
  return page;
}

Deno.test("a save is stored and locks the forms until it is answered", () => {
  const page = phone();
  page.submit(ROUND);
  same([page.stored(), page.view], [[ROUND], { locked: true, notice: null }]);
  same(page.outbox.isIdle(), false);
  same(page.receive(SHOWN), true);
  same([page.stored(), page.view, page.timer, page.sent], [undefined, IDLE, undefined, []]);
  same(page.outbox.isIdle(), true);
});

Deno.test("a slow save gets a notice, and is not sent twice", () => {
  const page = phone();
  page.submit(ROUND);
  same(page.timer.ms, 1500);
  page.timer.action();
  same([page.view.notice, page.sent], ["waiting", []]);
  same(page.receive(SHOWN), true);
});

Deno.test("a lost save is sent again unchanged, after longer and longer pauses", () => {
  const page = phone();
  const pauses = [];
  page.submit(ROUND);
  for (let count = 0; count < 5; count++) {
    same(page.receive(LOST), false);
    pauses.push(page.timer.ms);
    page.timer.action();
  }
  same([pauses, page.sent], [[500, 1000, 2000, 3000, 3000], Array(5).fill(ROUND)]);
  same(page.receive(SHOWN), true);
  page.submit(OTHER);
  page.receive(LOST);
  same(page.timer.ms, 500);
});

for (const [status, notice] of [[null, "waiting"], [200, "waiting"], [503, "busy"]]) {
  Deno.test(`with status ${status} and nothing to show, a save is ${notice}`, () => {
    const page = phone();
    page.submit(ROUND);
    page.receive({ status, shown: false });
    same([page.view, page.stored(), page.timer.ms], [{ locked: true, notice }, [ROUND], 500]);
  });
}

for (const status of [400, 403, 404, 413]) {
  Deno.test(`after a ${status}, a save is kept but only the user retries`, () => {
    const page = phone();
    page.submit(ROUND);
    page.receive({ status, shown: false });
    same([page.view.notice, page.stored(), page.timer], ["refused", [ROUND], undefined]);
    page.outbox.retry();
    same(page.sent, [ROUND]);
  });
}

Deno.test("the end of a replaced attempt, or of a poll, changes nothing", () => {
  const page = phone();
  const first = page.submit(ROUND);
  page.outbox.retry();
  same([page.outbox.receive(first, LOST), page.outbox.receive(undefined, SHOWN)], [false, false]);
  same([page.view.notice, page.stored(), page.timer], ["waiting", [ROUND], undefined]);
});

Deno.test("cancelling forgets the save, and nothing sends it again", () => {
  const page = phone();
  page.submit(ROUND);
  page.outbox.cancel();
  page.receive(LOST);
  page.outbox.retry();
  same([page.view, page.stored(), page.timer, page.sent], [IDLE, undefined, undefined, []]);
});

Deno.test("an answer that comes after cancelling is still dealt with", () => {
  const page = phone();
  page.submit(ROUND);
  page.outbox.cancel();
  same(page.receive(SHOWN), true);
});

Deno.test("another tab's save stays stored", () => {
  const page = phone(OTHER);
  page.submit(ROUND);
  same(page.stored(), [ROUND, OTHER]);
  page.receive(SHOWN);
  same(page.stored(), [OTHER]);
});

Deno.test("stored saves go one by one, and before an outdated draft", () => {
  const page = phone(ROUND, OTHER);
  for (const notice of ["waiting", "waiting", null]) {
    page.outbox.sendNext({ action: "/draft", body: "key=3" });
    same(page.view, { locked: true, notice });
    same(page.receive(SHOWN), true);
  }
  same(page.sent, [ROUND, OTHER, { action: "/draft", body: "key=3&do=check" }]);
});

Deno.test("with nothing stored and no draft, nothing is sent", () => {
  const page = phone();
  page.outbox.sendNext();
  same([page.view, page.sent], [IDLE, []]);
});

Deno.test("dropping a form is retried unstored and without a notice, until refused", () => {
  const page = phone();
  page.submit(DROP);
  page.receive(LOST);
  page.timer.action();
  same([page.view, page.stored(), page.sent], [{ locked: true, notice: null }, undefined, [DROP]]);
  page.receive({ status: 403, shown: false });
  same([page.view, page.timer], [IDLE, undefined]);
});
