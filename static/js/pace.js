// How long a page waits before its next poll, in milliseconds. It waits longer while nothing happens,
// and after a slow answer, so that a server with too much to do still gets to the saves.

const LONGEST_MS = 10_000;
const MOST_FOR_QUIET_MS = 3000;

export const pause = (usual, answer, quiet) =>
  Math.min(usual + Math.min(quiet / 30, MOST_FOR_QUIET_MS) + 5 * answer, LONGEST_MS);
