// Asks the box for things, and tells the person how it went. Addresses are relative, so they carry the key.

import { dialog, fill, h } from "./dom.js";
import { follow } from "./live.js";
import { language, t } from "./texts.js";

const NEWS_MS = 2500;

/** Its message is for the person, and its cause is the box's name for the reason. */
export class Refused extends Error {}

export async function fetched(method, path, body) {
  let response;
  try {
    response = await fetch(path, { method, headers: { "Accept-Language": language }, body: body instanceof Blob ? body : JSON.stringify(body) });
  } catch {
    throw new Refused(t("refused.unreachable"));
  }
  if (response.ok) return response;
  const why = await response.json().catch(() => ({ reason: "failed", status: response.status }));
  throw new Refused(why.reason ? t(`refused.${why.reason}`, why) : why.error, { cause: why.reason });
}

export async function ask(method, path, body) {
  return (await fetched(method, path, body)).json();
}

let limits;

export async function limitMegabytes(kind) {
  limits ??= await ask("GET", "limits");
  return limits[kind] / 2 ** 20;
}

/** A file that is too large is refused before it is sent. */
export async function send(kind, path, file, name = file.name) {
  const megabytes = await limitMegabytes(kind);
  if (file.size > megabytes * 2 ** 20) throw new Refused(t("refused.too_large", { megabytes }));
  return ask("POST", `${path}?name=${encodeURIComponent(name)}`, file);
}

export function refuse(text) {
  const place = document.getElementById("refusal");
  const close = h("button", { type: "button", onclick: () => fill(place) }, t("ok"));
  fill(place, text && h("div.toast", h("p", text), close));
}

export function announce(text) {
  const toast = h("div.toast", h("p", text));
  fill(document.getElementById("news"), toast);
  setTimeout(() => toast.remove(), NEWS_MS);
}

/** For what was confirmed at the box, by someone who may have put the phone down to do so. */
export function announceUntilSeen(text) {
  const toast = h("div.toast.staying", h("p", text), h("button", { type: "button", onclick: () => toast.remove() }, t("ok")));
  fill(document.getElementById("news"), toast);
}

/** Does the work while `control` shows that it is busy. A refusal is shown, and the form stays as it is. */
export async function attempt(control, work) {
  refuse(null);
  control?.setAttribute("aria-busy", "true");
  try {
    await work();
    return true;
  } catch (error) {
    fill(document.getElementById("news"));
    refuse(error.message);
    if (!(error instanceof Refused)) reportError(error);
    return false;
  } finally {
    control?.removeAttribute("aria-busy");
  }
}

/** A second tap while it works does nothing. */
export function button(label, work, look = "") {
  const element = h(`button.${look}`, { type: "button" }, label);
  element.onclick = () => element.hasAttribute("aria-busy") || attempt(element, work);
  return element;
}

/** A button that opens the camera, the recorder or the phone's files. */
export function fileButton(label, properties, work, look = "") {
  const input = h("input.unseen", { type: "file", ...properties });
  const element = h(`label.button.${look}`, label, input);
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) attempt(element, () => work(...files));
  };
  return element;
}

/** Waits for a request that the box will want confirmed, and says so while it does. */
export async function confirmedAtTheBox(request) {
  const done = new AbortController();
  const withdraw = () => attempt(null, () => ask("POST", "withdraw"));
  let prompt;
  const show = (asking) => {
    prompt?.close();
    if (!asking) return;
    prompt = dialog(
      t("confirm.title"),
      h("div.stack.middle", h("img", { src: "/art/button.svg", alt: "", width: 120, height: 120 }), h("p", t("confirm.how"))),
      h("button", { type: "button", onclick: withdraw }, t("cancel")),
    );
    prompt.oncancel = withdraw;
  };
  addEventListener("hashchange", withdraw, { signal: done.signal });
  follow((state) => state.asking, show, done.signal);
  try {
    return await request;
  } finally {
    done.abort();
    prompt?.close();
  }
}

/** Notes an upload in the set `pending` while it lasts, so that saving a form can wait for it. */
export async function tracked(pending, promise) {
  pending.add(promise);
  try {
    return await promise;
  } finally {
    pending.delete(promise);
  }
}
