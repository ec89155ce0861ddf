// The entry module of the editor of a score's parts: ± turns a worth round. On the session page,
// hints.js does that.

document.addEventListener("input", ({ target }) => {
  if (!target.matches("form:not([data-save]) .parts [data-sign]")) return;
  const box = target.closest(".number").querySelector("[type=text]");
  box.value = box.value.replace(/^[-−+]?/, (sign) => /[-−]/.test(sign) ? "" : "-");
  target.checked = false;
}, true);
