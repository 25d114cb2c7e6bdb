// Looking after the box.

import { fill, h, save } from "../dom.js";
import { follow } from "../live.js";
import { badge } from "../pieces.js";
import { announceUntilSeen, ask, button, confirmedAtTheBox, fetched, fileButton, limitMegabytes, refuse, send } from "../requests.js";
import { language, t } from "../texts.js";
import { settingRows } from "./settings.js";

const RENEW_TEST_MS = 2000;
const LOOKS = { fault: "alarm", warning: "gold", ok: "good" };

function job(name, ...children) {
  return h("section.panel", h("h2", t(`box.${name}`)), children);
}

/** The worst comes first, and what is fine is folded away. */
function findingsOf({ ok, findings }) {
  const having = (status) =>
    findings.filter((each) => each.status === status).map(({ check, detail, remedy }) =>
      h("li", h(`span.label.${LOOKS[status]}`, `${t(`doctor.${status}`)} · ${t(`check.${check}`)}`), h("p", detail), remedy && h("p.gold", remedy)),
    );
  return [
    h(`h3.${ok ? "good" : "alarm"}`, t(ok ? "doctor.ready" : "doctor.not_ready")),
    h("ul.stack", having("fault"), having("warning")),
    h("details", h("summary", t("doctor.fine")), h("ul.stack", having("ok"))),
  ];
}

export async function boxView(signal) {
  const [notices, findings] = [h("ul.panel.alarm"), h("div.stack", { role: "status" })];
  const showNotices = (texts) => (fill(notices, texts.map((text) => h("li", text))).hidden = !texts.length);
  follow((state) => state.notices[language], showNotices, signal);
  const examine = async () => {
    fill(findings, h("p", t("doctor.running")));
    fill(findings, findingsOf(await ask("POST", "doctor").finally(() => fill(findings))));
  };
  const report = async () => save(URL.createObjectURL(await (await fetched("POST", "report")).blob()), "slapbox-report.zip");
  const backUp = async () => {
    const { url, name } = await ask("POST", "backup");
    save(url, name);
  };
  const restore = async (file) => {
    await confirmedAtTheBox(send("backup", "restore", file));
    announceUntilSeen(t("box.restored"));
  };
  const padTest = h("div.stack");
  const offerTest = (playing) => fill(padTest, playing ? h("p.gold", t("refused.in_game")) : h("a.button", { href: "#box/pads" }, t("box.pads.go")));
  follow((state) => Boolean(state.game), offerTest, signal);
  const [rows, megabytes] = await Promise.all([settingRows(signal), limitMegabytes("backup")]);
  return [
    h("h1", t("tab.box")),
    notices,
    job("pads", h("p.help", t("box.pads.help")), padTest),
    job("doctor", h("p.help", t("box.doctor.help")), button(t("box.doctor.go"), examine), findings),
    h("div.panel", rows.output),
    job(
      "backup",
      h("p.help", t("box.backup.help", { megabytes })),
      button(t("box.backup.go"), backUp),
      fileButton(t("box.restore"), { accept: ".zip,application/zip" }, restore, "danger"),
    ),
    job("report", h("p.help", t("box.report.help")), button(t("box.report.go"), report)),
  ];
}

function controlChip({ control, down, presses, failed }) {
  const look = [down && "down", presses > 0 && "tried", failed && "failed"].filter(Boolean).join(".");
  return h(`li.control.${look}`, `${t(`control.${control}`)}: ${failed ? t("control.failed") : presses}`);
}

export async function padTestView(signal) {
  const test = (on) => ask("PUT", "pad-test", { on });
  await test(true);
  const renewing = setInterval(() => document.hidden || test(true).catch((error) => refuse(error.message)), RENEW_TEST_MS);
  const stop = () => {
    clearInterval(renewing);
    test(false).catch(() => {}); // The box ends the test by itself a few seconds later.
  };
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);

  const seats = h("ul.stack.tight");
  const show = (controls) => {
    const rows = [...new Set(controls?.map((each) => each.seat))].map((seat) =>
      h(
        "li.panel.row",
        { "aria-label": seat ? t("seat", { seat }) : t("control.centre") },
        seat ? badge(seat) : h("img.face", { src: "/art/button.svg", alt: "" }),
        h("ul.controls", controls.filter((each) => each.seat === seat).map(controlChip)),
      ),
    );
    fill(seats, rows);
  };
  follow((state) => state.test, show, signal);
  return [h("h1", t("box.pads")), h("p.help", t("box.pads.how")), seats, h("a.button.first.pinned", { href: "#box" }, t("done"))];
}
