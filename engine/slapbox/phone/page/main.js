// Starts the page, and shows the view that the address names.

import { fill, h, select } from "./dom.js";
import { connect } from "./live.js";
import { attempt, refuse } from "./requests.js";
import { language, LANGUAGES, loadTexts, t } from "./texts.js";
import { boxView, padTestView } from "./views/box.js";
import { codeView } from "./views/code.js";
import { editionsView } from "./views/editions.js";
import { editorView } from "./views/editor.js";
import { gameView } from "./views/game.js";
import { historyView, pastGameView } from "./views/history.js";
import { personView } from "./views/person.js";
import { playersView } from "./views/players.js";

// A tab's icon, its view, and the view of what follows a slash, as in #history/12.
const TABS = {
  players: ["faces/panda", playersView, personView],
  game: ["hand", gameView],
  cards: ["back", editionsView, editorView],
  history: ["crown", historyView, pastGameView],
  box: ["pad", boxView, padTestView],
};

const main = document.querySelector("main");
const nav = document.querySelector("nav");
let leaving = new AbortController();
let failed = false;

/** A view resolves with its elements. Its signal is aborted when the person goes elsewhere. */
async function show(view, ...parts) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  for (const open of document.querySelectorAll("dialog")) open.close();
  document.querySelector(".toast.staying")?.remove();
  let content;
  const worked = await attempt(main, async () => (content = await view(signal, ...parts)));
  if (signal.aborted) return;
  failed = !worked;
  if (failed) content = [h("h1", t("trouble")), h("button", { type: "button", onclick: navigate }, t("again"))];
  const heading = fill(main, content).querySelector("h1");
  document.title = `${heading.textContent} · Slapbox`;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function navigate() {
  const [named, ...parts] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const tab = Object.hasOwn(TABS, named) ? named : "players";
  const links = Object.entries(TABS).map(([name, [icon]]) =>
    h("a", { href: `#${name}`, "aria-current": name === tab && "page" }, h("img", { src: `/art/${icon}.svg`, alt: "" }), t(`tab.${name}`)),
  );
  fill(nav, links).hidden = false;
  const [, view, inner] = TABS[tab];
  return show((parts.length && inner) || view, ...parts);
}

function lockOut() {
  removeEventListener("hashchange", navigate);
  nav.hidden = true;
  document.getElementById("connection").textContent = "";
  refuse(null);
  return show(codeView);
}

async function start() {
  await loadTexts();
  main.addEventListener("input", () => refuse(null)); // It is being put right.
  const languages = select(Object.entries(LANGUAGES), language, (code) => {
    localStorage.setItem("language", code);
    location.reload();
  });
  languages.setAttribute("aria-label", t("page_language"));
  fill(document.getElementById("language"), languages);
  if (location.pathname === "/") return lockOut();
  await connect(lockOut, () => failed && navigate());
  addEventListener("hashchange", navigate);
  return navigate();
}

start();
