// The result page's Share and Copy. On plain http a browser offers neither of the two APIs.

const text = document.querySelector("#result-text");
const status = document.querySelector("#copy-status");
const shareButton = document.querySelector("[data-share]");
const copyButton = document.querySelector("[data-copy]");

async function copy() {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text.textContent);
  } catch {
    getSelection().selectAllChildren(text);
    copied = document.execCommand("copy");
  }
  status.textContent = copied ? status.dataset.copied : status.dataset.selected;
}

async function share() {
  try {
    await navigator.share({ text: text.textContent });
  } catch (error) {
    if (error.name !== "AbortError") await copy();
  }
}

copyButton.hidden = false;
copyButton.addEventListener("click", copy);
shareButton.hidden = !navigator.share;
shareButton.addEventListener("click", share);
