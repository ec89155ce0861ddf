import { deepStrictEqual as same } from "node:assert";

import { pause } from "../../static/js/common.js";

Deno.test("a quiet table is asked less often, up to three seconds later", () => {
  const quiet = [0, 30_000, 90_000, 3_600_000];
  same(quiet.map((ms) => pause(2000, 0, ms)), [2000, 3000, 5000, 5000]);
});

Deno.test("a slow answer puts off the next poll, by no more than ten seconds", () => {
  same([20, 400, 8000].map((ms) => pause(2000, ms, 0)), [2200, 6000, 10_000]);
});
