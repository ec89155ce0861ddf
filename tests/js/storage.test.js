import { deepStrictEqual as same } from "node:assert";

import { drafts, unsentSaves } from "../../static/js/storage.js";

function install(name, items) {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => (storage[key] = value),
    removeItem: (key) => delete storage[key],
  };
  const storage = Object.assign(Object.create(methods), items);
  Object.defineProperty(globalThis, name, { value: storage, configurable: true });
  return storage;
}

Deno.test("saves and drafts are under the keys that phones already hold", () => {
  install("localStorage", { "outbox:/s/a": '[{"action":"/s/a/undo","body":"key=1"}]', other: "" });
  same(unsentSaves.paths(), ["/s/a"]);
  same(unsentSaves.get("/s/a"), [{ action: "/s/a/undo", body: "key=1" }]);
  const storage = install("sessionStorage", { "draft:/s/a": "{}" });
  drafts.set("/new/gin", { body: "players=Ana" });
  drafts.remove("/s/a");
  same({ ...storage }, { "draft:/new/gin": '{"body":"players=Ana"}' });
});

Deno.test("storage that the browser refuses reads as empty", () => {
  Object.defineProperty(globalThis, "localStorage", {
    configurable: true,
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  });
  unsentSaves.set("/s/a", []);
  unsentSaves.remove("/s/a");
  same([unsentSaves.get("/s/a"), unsentSaves.paths()], [null, []]);
});
