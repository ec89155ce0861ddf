// The buttons of components/share.html. On plain http a browser offers neither of the two APIs.

function initButtons(buttons) {
  const source = document.getElementById(buttons.dataset.source);
  const status = buttons.querySelector("[role=status]");
  const shareButton = buttons.querySelector("[data-share]");
  const copyButton = buttons.querySelector("[data-copy]");

  async function copy() {
    let copied = true;
    try {
      await navigator.clipboard.writeText(source.textContent);
    } catch {
      getSelection().selectAllChildren(source);
      copied = document.execCommand("copy");
    }
    status.textContent = copied ? status.dataset.copied : status.dataset.selected;
  }

  async function share() {
    try {
      await navigator.share(source.href ? { url: source.href } : { text: source.textContent });
    } catch (error) {
      if (error.name !== "AbortError") await copy();
    }
  }

  copyButton.addEventListener("click", copy);
  shareButton.addEventListener("click", share);
  shareButton.hidden = !navigator.share;
  buttons.hidden = false;
}

document.querySelectorAll(".share-buttons").forEach(initButtons);
