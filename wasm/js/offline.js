/** Has the browser keep the site for use with no network. The start page says how that stands. */

const READY = "These pages now work with no network. Your browser's menu can install them.";
const WAITING = "A new version is ready. It starts once you have closed every tab of this one.";
const UNABLE = "This browser cannot keep these pages, so they need the network.";

/** @param {string} words */
function say(words) {
  document.getElementById("offline")?.replaceChildren(words);
}

try {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const follow = () => {
    const { installing, waiting, active } = registration;
    installing?.addEventListener("statechange", follow);
    if (active) say(waiting ? WAITING : READY);
    else if (!installing && !waiting) say(UNABLE);
  };
  registration.addEventListener("updatefound", follow);
  follow();
  // It asks the browser not to clear saved games away when it is short of room.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage.persist();
} catch {
  say(navigator.serviceWorker?.controller ? READY : UNABLE);
}

export {};
