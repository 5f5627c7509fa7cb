// Has the site kept for use offline, and lets a new version take over between games.

/** Browsers offer service workers only over HTTPS, and not where storage is blocked. */
async function registration() {
  return navigator.serviceWorker.getRegistration();
}

/** Call this once the runtime has arrived, so that nothing is downloaded twice. */
export async function keepOffline() {
  try {
    const kept = await navigator.serviceWorker.register("service-worker.js");
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) kept.update().catch(() => {}); // An installed page is seldom reloaded.
    });
  } catch {
    // The site works all the same, while it is online.
  }
}

/** If a new version is waiting, change to it. The page then loads again at the same address. */
export async function takeUpdate() {
  const waiting = (await registration().catch(() => null))?.waiting;
  if (!waiting || !navigator.serviceWorker.controller) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  waiting.postMessage("take over");
}
