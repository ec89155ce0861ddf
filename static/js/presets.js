// The presets of a set-up form: each fills in the house rules, and is selected while they match it.

const settingsOf = (preset) =>
  Object.entries(JSON.parse(preset.dataset.settings))
    .map(([name, value]) => [preset.form.elements.namedItem(name), value]);

export function applyPreset(preset) {
  preset.checked = true;
  for (const [control, value] of settingsOf(preset)) {
    if (control.type === "checkbox") control.checked = value;
    else control.value = value;
  }
}

function holds([control, value]) {
  if (control.type === "checkbox") return control.checked === value;
  if (typeof value === "string") return control.value === value;
  return control.value.trim() !== "" && Number(control.value.replace("−", "-")) === value;
}

// Selects the preset that the options match, or none, and shows the notes that go with it.
export function showPreset(form, players) {
  const presets = [...form.querySelectorAll("[name=preset]")];
  const matches = presets.filter((preset) => settingsOf(preset).every(holds));
  const selected = matches.find((preset) => preset.checked) ?? matches[0];
  for (const preset of presets) preset.checked = preset === selected;
  form.elements.applied.value = selected?.value ?? "none";
  const refusedAlready = form.querySelector("#form-preset-error");
  for (const note of form.querySelectorAll(".preset-notes p")) {
    note.hidden = note.dataset.selected !== form.elements.applied.value &&
      (Number(note.dataset.players) !== players || Boolean(refusedAlready));
  }
}
