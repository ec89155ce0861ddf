// On an iPhone or iPad, the browser and the home-screen app have a storage each, and only the
// browser's is deleted after a week without a visit. That holds for every browser there.

const { userAgent, platform, maxTouchPoints, standalone } = navigator;
const isIos = /iPhone|iPad|iPod/.test(userAgent) || (platform === "MacIntel" && maxTouchPoints > 1);
const onIos = standalone ? "ios-app" : "ios-browser";

export const place = isIos ? onIos : "elsewhere";

// `data-place` lists the places where an element is shown.
export function showPartsForPlace() {
  for (const part of document.querySelectorAll("[data-place]")) {
    part.hidden = !part.dataset.place.split(" ").includes(place);
  }
}
