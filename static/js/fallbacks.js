// What the session page needs and an iPhone before iOS 17.2 lacks. Newer browsers never load this.

// `popover` came with iOS 17.
function toggleMenu() {
  const menu = document.getElementById("menu");
  const button = document.querySelector("[popovertarget=menu]");
  function show(open) {
    menu.hidden = !open;
    button.setAttribute("aria-expanded", open);
    if (open) menu.querySelector("a").focus({ preventScroll: true });
  }
  show(false);
  menu.classList.add("floating");
  button.addEventListener("click", () => show(menu.hidden));
  // Not "click", which iOS doesn't send for a tap on plain text.
  document.addEventListener("pointerdown", ({ target }) => {
    if (!menu.contains(target) && !button.contains(target)) show(false);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || menu.hidden) return;
    show(false);
    button.focus();
  });
}

// `<details name>` came with iOS 17.2.
function closeOtherPanels({ target }) {
  const name = target.getAttribute("name");
  if (!name || !target.open) return;
  for (const other of document.getElementsByName(name)) other.open = other === target;
}

// `inert` came with iOS 15.5. The style sheet keeps taps off whatever has the attribute.
function reflectInert() {
  Object.defineProperty(HTMLElement.prototype, "inert", {
    get() {
      return this.hasAttribute("inert");
    },
    set(inert) {
      this.toggleAttribute("inert", inert);
    },
  });
}

export function initFallbacks() {
  if (!("popover" in HTMLElement.prototype)) toggleMenu();
  if (!("inert" in HTMLElement.prototype)) reflectInert();
  document.addEventListener("toggle", closeOtherPanels, true);
}
