// One player's name, face, recording, seat and head start.

import { field, fill, h, select, toggle } from "../dom.js";
import { dropDraft, keepDraft, loadDraft } from "../drafts.js";
import { follow, state } from "../live.js";
import { cropPicture } from "../photos.js";
import { badge, face } from "../pieces.js";
import { announce, ask, attempt, button, fileButton, tracked } from "../requests.js";
import { hear, recordButtons } from "../sounds.js";
import { t } from "../texts.js";
import { headStart, places } from "./players.js";

const LONGEST_NAME = 12;
const HEAD_STARTS = [120, 150, 180, 220];
const NEWCOMER = { name: "", avatar: null, name_sound: null, handicap: 100, learns: false, actions: true, little: false };

function radio(group, label, picture, properties) {
  return h("label.choice", h("input", { type: "radio", name: group, "aria-label": label, ...properties }), picture);
}

export async function personView(signal, opened) {
  const seat = Number(opened);
  const seated = places(state).find((place) => place.seat === seat)?.person;
  const draftName = `seat ${seat}`;
  const draft = loadDraft(draftName);
  const blank = { ...NEWCOMER, seat, was_at: seated ? seat : null };
  const person = draft && !(draft.left && seated?.name) ? { ...draft, left: false } : { ...blank, ...seated };
  const changing = person.was_at !== null && !person.taking_over;
  // A newcomer who goes back finds the form again, for as long as the seat is free.
  let onLeaving = () => (person.was_at === null ? keepDraft(draftName, { ...person, left: true }) : dropDraft(draftName));
  signal.addEventListener("abort", () => onLeaving());
  const [faces, known] = await Promise.all([ask("GET", "faces"), ask("GET", "players")]);

  const portrait = h("div.portrait");
  const recording = h("div.buttons");
  const pending = new Set();
  const change = (changes) => {
    keepDraft(draftName, Object.assign(person, changes));
    fill(portrait, face(person));
    if (!("name_sound" in changes)) return; // A recorder that is open, or a recording on its way, keeps its button.
    fill(
      recording,
      person.name_sound
        ? [button(t("sound.hear"), () => hear(person.name_sound)), button(t("sound.remove"), () => change({ name_sound: null }))]
        : recordButtons((url) => change({ name_sound: url }), pending),
    );
  };
  change({ name_sound: person.name_sound });

  const photo = (file) => tracked(pending, cropPicture(file).then((url) => url && change({ avatar: url })));
  const name = h("input", {
    value: person.name,
    maxlength: 2 * LONGEST_NAME, // A browser counts an emoji as two. The box does the counting.
    autocomplete: "off",
    autocapitalize: "words",
    oninput: () => keepDraft(draftName, Object.assign(person, { name: name.value })),
  });
  const faceChoices = faces.map(({ name, url }) =>
    radio("face", name, face({ avatar: url }), { checked: url === person.avatar, onclick: () => change({ avatar: url }) }),
  );
  const seatChoices = h("div.choices");
  const showSeats = (now) => {
    const choices = now.filter((place) => place.usable).map((place) =>
      radio("seat", t("seat", place), badge(place.seat), {
        checked: place.seat === person.seat,
        disabled: Boolean(place.person?.name) && place.seat !== person.was_at,
        onchange: () => change({ seat: place.seat }),
      }),
    );
    fill(seatChoices, choices);
  };
  follow(places, showSeats, signal);
  const fixed = [...new Set([100, ...HEAD_STARTS, ...(person.learns ? [] : [person.handicap])])].sort((a, b) => a - b);
  const headStarts = fixed.map((handicap) => [handicap, headStart({ handicap })]);
  headStarts.splice(1, 0, ["learnt", headStart({ learns: true })]);
  const chooseHeadStart = (chosen) => change({ learns: chosen === "learnt", handicap: chosen === "learnt" ? null : chosen });
  const headStartList = select(headStarts, person.learns ? "learnt" : person.handicap, chooseHeadStart);
  const chooseLittle = (little) => {
    change({ little });
    chooseHeadStart(little ? "learnt" : 100);
    headStartList.value = little ? "learnt" : "100";
  };

  const done = (news) => {
    onLeaving = () => dropDraft(draftName);
    announce(news);
    location.hash = "players";
  };
  const sit = h("button.first.pinned", t(changing ? "save" : "players.sit"));
  const onsubmit = (event) => {
    event.preventDefault();
    if (sit.hasAttribute("aria-busy")) return;
    attempt(sit, async () => {
      await Promise.allSettled(pending);
      await ask("PUT", `seats/${person.seat}`, person).catch((error) => {
        if (["bad_name", "name_taken"].includes(error.cause)) name.focus();
        throw error;
      });
      done(t("look_up"));
    });
  };
  const leave = async () => {
    await ask("DELETE", `seats/${seat}`);
    done(t("players.left"));
  };
  const takeOver = () => {
    onLeaving = () => keepDraft(draftName, { ...blank, taking_over: true });
    dispatchEvent(new Event("hashchange"));
  };
  const named = changing && seated?.name;
  const atTheTable = places(state).map((place) => place.person?.name);
  const returning = known.filter((each) => !named && !atTheTable.includes(each.name)).map((each) => {
    const sitDown = async () => {
      await ask("PUT", `seats/${person.seat}`, { ...each, was_at: person.was_at });
      done(t("look_up"));
    };
    return button([each.avatar && face(each), h("bdi", each.name)], sitDown, "known");
  });

  return [
    h("h1", named ? h("bdi", named) : t("players.who")),
    named && button(t("players.someone_else"), takeOver),
    returning.length > 0 && h("div.panel", h("h2.label", t("players.known")), h("div.buttons", returning)),
    h(
      "form.stack",
      { onsubmit },
      h(
        "div.panel",
        field(t("players.name"), name, t("players.name.help", { letters: LONGEST_NAME })),
        h(
          "div.row",
          portrait,
          h(
            "div.stack.tight.grow",
            fileButton(t("photo.take"), { accept: "image/*", capture: "user" }, photo),
            fileButton(t("photo.choose"), { accept: "image/*" }, photo),
          ),
        ),
        h("details", h("summary", t("players.faces")), h("div.choices", faceChoices)),
      ),
      h("div.panel", h("h2.label", t("players.said")), recording, h("p.help", t("sound.help"))),
      h(
        "div.panel",
        h("fieldset", h("legend", t("players.seat")), seatChoices),
        field(t("head_start"), headStartList, t("head_start.help")),
        field(t("players.little"), toggle(person.little, chooseLittle), t("players.little.help")),
        field(t("players.actions"), toggle(person.actions, (actions) => change({ actions })), t("players.actions.help")),
      ),
      changing && button(t("players.leave"), leave, "danger"),
      sit,
    ),
  ];
}
