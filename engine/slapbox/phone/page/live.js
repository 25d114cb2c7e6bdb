// Follows the box's state, and connects again by itself when the phone wakes or the Wi-Fi returns.

import { t } from "./texts.js";

const SILENCE_MS = 12000; // The server speaks every five seconds.
const RETRY_MS = 1500;

export let state;
const changes = new EventTarget();
let source, timer, lockedOut, reconnected;

/** Calls `show` with `part(state)` now, and whenever that part changes, until `signal` is aborted. */
export function follow(part, show, signal) {
  let shown;
  const look = () => {
    const now = part(state);
    const text = JSON.stringify([now]);
    if (text === shown) return;
    shown = text;
    show(now);
  };
  changes.addEventListener("change", look, { signal });
  look();
}

/** Resolves with the first state. `onLockedOut` is called if the key stops working. */
export function connect(onLockedOut, onReconnected) {
  [lockedOut, reconnected] = [onLockedOut, onReconnected];
  // A browser allows six connections to one host, so a tab that is out of sight gives its own up.
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pageshow", (event) => event.persisted && open());
  open();
  return new Promise((resolve) => changes.addEventListener("change", resolve, { once: true }));
}

function close() {
  clearTimeout(timer);
  source?.close();
}

function open() {
  close();
  if (document.hidden) return;
  timer = setTimeout(lost, SILENCE_MS);
  source = new EventSource("live");
  source.onerror = lost;
  source.addEventListener("beat", heard);
  source.onmessage = (event) => {
    heard();
    state = JSON.parse(event.data);
    changes.dispatchEvent(new Event("change"));
  };
}

function heard() {
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
  const notice = document.getElementById("connection");
  if (notice.textContent) reconnected();
  notice.textContent = "";
}

async function lost() {
  close();
  document.getElementById("connection").textContent = t("reconnecting");
  timer = setTimeout(open, RETRY_MS);
  const knock = await fetch("knock").catch(() => null);
  if (knock?.status === 403) {
    close();
    lockedOut();
  }
}
