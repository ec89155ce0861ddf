import { deepStrictEqual as same } from "node:assert";

import { draftAfter, isCurrent } from "../../static/js/drafts.js";

const form = (path, revision, more = "") => ({
  action: `/s/abc/${path}`,
  body: `revision=${revision}${more}`,
});
const DRAFT = { ...form("record/round", 9, "&a=1"), position: "9" };
const MOVED = { ...form("record/round", 10, "&a=1"), position: "10" };
const SHEET = { revision: "10", sheetRevision: "10", previousRevision: "9", position: "10" };
const NEXT_ROUND = { ...SHEET, movedOn: "" };

Deno.test("a draft is current across a rename, and across Undo and Redo", () => {
  same(isCurrent(form("record/round", 9), { ...SHEET, sheetRevision: "9" }), true);
  same(isCurrent(DRAFT, { ...SHEET, position: "9" }), true);
  same(isCurrent(DRAFT, SHEET), false);
  same(isCurrent(form("record/round", 11), SHEET), false);
});

Deno.test("a draft moves on with a correction, and with the Undo of one", () => {
  same(draftAfter(form("entries/0/remove", 9), DRAFT, SHEET), MOVED);
  same(draftAfter(form("undo", 9), DRAFT, NEXT_ROUND), MOVED);
});

Deno.test("a draft keeps its revision if someone else's save may lie between", () => {
  same(draftAfter(form("entries/0/remove", 8), DRAFT, SHEET), DRAFT);
  same(draftAfter(form("entries/0/remove", 9, "&do=drop"), DRAFT, SHEET), DRAFT);
  const older = form("record/round", 8);
  same(draftAfter(form("entries/0/remove", 9), older, SHEET), older);
});

Deno.test("a draft ends with its round, however that was entered", () => {
  same(draftAfter(form("record/round", 9), DRAFT, NEXT_ROUND), undefined);
  same(draftAfter(form("record/passed", 9), DRAFT, NEXT_ROUND), undefined);
});

Deno.test("a draft outlasts the saving of another form that is no round", () => {
  const steal = { ...form("record/steal", 9), other: DRAFT };
  same(draftAfter(steal, steal, SHEET), { ...MOVED, next: undefined });
  same(draftAfter(steal, steal, NEXT_ROUND), undefined);
});

Deno.test("a draft waits behind the undone figures until they are redone or saved", () => {
  const undone = form("record/round", 9, "&a=0");
  const waiting = draftAfter(form("undo", 9), DRAFT, SHEET, undone);
  same(waiting, { ...undone, next: DRAFT });
  same(draftAfter(form("redo", 9), waiting, NEXT_ROUND), MOVED);
  same(draftAfter(form("record/round", 9), waiting, NEXT_ROUND), MOVED);
});
