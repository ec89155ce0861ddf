// A box with a name on each line: the group's players as chips, and how many there are.

const folded = (name) => name.trim().toLowerCase();

export function initNames(box) {
  const chips = [...box.form.querySelectorAll(".known button")];
  const count = document.getElementById("name-count");
  const lines = () => box.value.split("\n").filter(folded);

  function show() {
    const typed = new Set(lines().map(folded));
    for (const chip of chips) chip.setAttribute("aria-pressed", typed.has(folded(chip.value)));
    count.hidden = !typed.size;
    count.querySelector("b").textContent = lines().length;
  }

  function addOrRemove(name) {
    const others = lines().filter((line) => folded(line) !== folded(name));
    const names = others.length < lines().length ? others : [...others, name];
    box.value = names.map((line) => line + "\n").join("");
    box.scrollTop = box.scrollHeight;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const chip of chips) {
    chip.parentElement.hidden = false;
    chip.addEventListener("click", () => addOrRemove(chip.value));
  }
  box.addEventListener("input", show);
  show();
}
