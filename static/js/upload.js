// A file that is too large is refused before it is sent. The server would cut the upload off
// with a bare error page.

import { showLocalTimes } from "./times.js";

const input = document.getElementById("file");

function checkSize() {
  const tooLarge =
    [...input.files].reduce((sum, { size }) => sum + size, 0) > Number(input.dataset.maxBytes);
  document.getElementById("file-error")?.remove();
  input.removeAttribute("aria-invalid");
  input.removeAttribute("aria-describedby");
  if (!tooLarge) return true;
  const error = document.createElement("p");
  error.setAttribute("role", "alert");
  Object.assign(error, { id: "file-error", className: "error" }).append(input.dataset.tooLarge);
  input.after(error);
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", error.id);
  return false;
}

input.addEventListener("change", checkSize);
input.form.addEventListener("submit", (event) => {
  if (checkSize()) return;
  event.preventDefault();
  input.focus();
});
showLocalTimes();
