// Makes or edits an edition: a photo, a word and perhaps a recording for each card.

import { field, fill, h, select } from "../dom.js";
import { dropDraft, keepDraft, loadDraft } from "../drafts.js";
import { cropPicture, takePicture } from "../photos.js";
import { card } from "../pieces.js";
import { announce, ask, button, fetched, fileButton, limitMegabytes, Refused, tracked } from "../requests.js";
import { hear, recordButtons } from "../sounds.js";
import { language, LANGUAGES, t } from "../texts.js";

const [FEWEST, MOST] = [2, 12];
const COLOURS = ["#4cb944", "#ff9433", "#3fa9ff", "#ffc21f", "#ff5a52", "#b98aff", "#ff8fc7", "#2ec4b6"];

async function firstDraft(how, name) {
  if (how === "new") return { title: t("editor.our"), language, words: [] };
  const edition = (await ask("GET", "editions")).find((each) => each.name === name && !each.problem);
  if (!edition) throw new Refused(t("refused.no_edition"));
  const { title, words } = edition;
  return { ...(how === "edit" ? { title } : { title: t("editor.our"), like: name }), language: edition.language, words };
}

export async function editorView(_signal, how, name = "") {
  const draftName = `edition ${how} ${name}`;
  const [unsaved, first] = [loadDraft(draftName), await firstDraft(how, name)];
  const draft = unsaved ?? structuredClone(first);
  const startAgain = () => {
    dropDraft(draftName);
    dispatchEvent(new Event("hashchange"));
  };
  const changed = h("div.panel", h("p.gold", t("editor.unsaved")), button(t("editor.start_again"), startAgain));
  changed.hidden = JSON.stringify(draft) === JSON.stringify(first);
  const keep = () => keepDraft(draftName, draft);
  const originals = new WeakMap(); // Cropping again starts from the whole photo.
  const pending = new Set();
  const list = h("ol.stack");
  const progress = h("p.name.gold.middle", { role: "status" });
  const inputs = new WeakMap();

  const entry = (word, index) => {
    const [preview, recording] = [h("div"), h("div.buttons")];
    const change = (changes) => {
      Object.assign(word, changes);
      keep();
      fill(preview, card(word));
    };
    const trial = () => ({ card: word, language: draft.language });
    const listen = () => hear(word.sound ?? fetched("POST", "cards/hear", trial()).then((response) => response.blob()));
    const setSound = (sound) => {
      change({ sound });
      fill(recording, sound ? button(t("sound.remove"), () => setSound(null)) : recordButtons(setSound, pending), button(t("sound.hear"), listen));
    };
    const crop = (source) =>
      tracked(pending, cropPicture(source).then((picture) => {
        if (!picture) return;
        originals.set(word, source);
        change({ picture });
      }));
    const rearrange = (...words) => {
      draft.words.splice(index - (words.length ? 1 : 0), words.length || 1, ...words);
      keep();
      showCards();
    };
    const text = h("input", {
      value: word.text,
      maxlength: 40,
      autocomplete: "off",
      enterkeyhint: "next",
      oninput: () => change({ text: text.value }),
      onkeydown: (event) => event.key === "Enter" && inputs.get(draft.words[index + 1])?.focus(),
    });
    inputs.set(word, text);
    setSound(word.sound);
    return h(
      "li.panel.draft",
      h(
        "div.row",
        preview,
        h(
          "div.stack.tight.grow",
          field(t("editor.word", { n: index + 1 }), text),
          h("div.buttons", button(t("crop"), () => crop(originals.get(word) ?? word.picture)), fileButton(t("editor.other_photo"), { accept: "image/*" }, crop)),
        ),
      ),
      recording,
      h(
        "div.buttons",
        button(t("editor.on_tv"), () => ask("POST", "cards/show", trial())),
        index > 0 && button(t("editor.earlier"), () => rearrange(word, draft.words[index - 1])),
        button(t("editor.remove"), () => rearrange(), "danger"),
      ),
    );
  };
  const showCards = () => fill(list, draft.words.map(entry));

  /** One photo that is refused does not stop the others. */
  const addCards = async (files) => {
    const refusals = [];
    for (const [index, file] of files.entries()) {
      progress.textContent = t("editor.adding", { n: index + 1, count: files.length });
      try {
        if (draft.words.length >= MOST) throw new Refused(t("editor.count", { fewest: FEWEST, most: MOST }));
        const word = { text: "", picture: await takePicture(file), sound: null, colour: COLOURS[draft.words.length % COLOURS.length] };
        originals.set(word, file);
        draft.words.push(word);
        list.append(entry(word, draft.words.length - 1));
      } catch (error) {
        refusals.push(error.message);
      }
    }
    progress.textContent = "";
    if (refusals.length) throw new Refused([...new Set(refusals)].join(" "));
  };
  const add = (...files) => tracked(pending, addCards(files));

  const store = async () => {
    await Promise.allSettled(pending);
    if (draft.words.length < FEWEST) throw new Refused(t("editor.count", { fewest: FEWEST, most: MOST }));
    const texts = draft.words.map((word) => word.text.trim().toLowerCase());
    const wrong = texts.findIndex((text, index) => !text || texts.indexOf(text) < index);
    if (wrong >= 0) {
      inputs.get(draft.words[wrong]).focus();
      throw new Refused(t(texts[wrong] ? "editor.twice" : "editor.no_word", { n: wrong + 1 }));
    }
    const edition = { ...draft, title: draft.title.trim() || t("editor.our") };
    const saved = await (how === "edit" ? ask("PUT", `editions/${encodeURIComponent(name)}`, edition) : ask("POST", "editions", edition));
    dropDraft(draftName);
    announce(t("saved"));
    return saved.name;
  };
  const leave = (to) => {
    dropDraft(draftName);
    location.hash = to;
  };
  const storeAndPlay = async () => {
    await ask("PUT", "settings/edition", { value: await store() });
    leave("game");
  };

  const title = h("input", { value: draft.title, maxlength: 80, oninput: () => keep((draft.title = title.value)) });
  const languages = Object.entries({ [draft.language]: draft.language, ...LANGUAGES });
  showCards();
  return [
    h("h1", t(how === "edit" ? "editor.editing" : "cards.make")),
    h("p.help", t("editor.help", { fewest: FEWEST, most: MOST })),
    changed,
    list,
    how !== "new" && h("p.help", t("editor.cropped")),
    progress,
    h(
      "div.buttons",
      fileButton(t("editor.photos"), { accept: "image/*", multiple: true }, add),
      fileButton(t("photo.take"), { accept: "image/*", capture: "environment" }, add),
    ),
    h(
      "div.panel",
      field(t("editor.title"), title),
      field(t("editor.language"), select(languages, draft.language, (code) => keep((draft.language = code))), t("editor.language.help")),
    ),
    button(t("editor.play"), storeAndPlay, "first"),
    h("div.buttons", button(t("save"), () => store().then(() => leave("cards"))), button(t("cancel"), () => leave("cards"))),
    h("p.help", `${t("sound.help")} ${t("editor.limits", { picture: await limitMegabytes("picture"), sound: await limitMegabytes("sound") })}`),
  ];
}
