// The live score, the buttons that start and stop a game, and its settings.

import { dialog, field, fill, h, select } from "../dom.js";
import { follow } from "../live.js";
import { badge, card, face, nameOf, takes, wins } from "../pieces.js";
import { ask, attempt, button, refuse } from "../requests.js";
import { listed, t } from "../texts.js";
import { folded, settingRows } from "./settings.js";

const HALTED = ["paused", "unattended"];

function command(name) {
  return () => ask("POST", `game/${name}`);
}

function askToEnd() {
  const shown = dialog(
    t("game.end.sure"),
    h("p", t("game.end.leader")),
    h("form.buttons", { method: "dialog" }, h("button", t("game.end.no")), h("button.danger", { value: "end" }, t("game.end.yes"))),
  );
  shown.addEventListener("close", () => shown.returnValue === "end" && attempt(null, command("end")));
}

function buttons([playing, halted, pausing, anyone, over]) {
  if (playing && over) return [];
  if (!playing) {
    return anyone ? button(t("game.start"), command("start"), "first") : h("a.button.first", { href: "#players" }, t("game.sit_first"));
  }
  const pause = Object.assign(button(t(pausing ? "game.pausing" : "game.pause"), command("pause"), "first"), { disabled: pausing });
  return [halted ? button(t("game.resume"), command("resume"), "first") : pause, button(t("game.end"), askToEnd, "danger")];
}

function headline({ game, outcome }) {
  const players = outcome?.players;
  if (game && HALTED.includes(game.phase)) return t("game.paused");
  if (outcome?.event === "win") {
    const seats = outcome.champions.length ? outcome.champions : outcome.seats;
    return seats.length ? wins(seats, players) : "";
  }
  if (!game) return "";
  if (game.phase === "ready") return t("look_up"); // The box is explaining the game.
  if (!outcome) return game.lives === null ? t("game.pile", { n: game.pile }) : t("game.lives", { n: game.lives });
  const stakes = { stars: game.twist !== null, hearts: game.lives !== null };
  return `${t(`reason.${outcome.reason}`)} ${outcome.takers.length ? takes(outcome.takers, players, stakes) : ""}`;
}

/** In a round with a twist the stars count, and the cards do not. */
function scores(game) {
  return game?.players.map((player) => {
    const { seat } = player;
    const [unit, count] = game.twist === null ? ["cards", game.cards[seat] ?? 0] : ["stars", game.stars[seat] ?? 0];
    const team = game.teams.find((seats) => seats.includes(seat)) ?? [];
    const mates = game.players.filter((each) => each !== player && team.includes(each.seat)).map(nameOf);
    const deals = game.kind === "book" && game.deals_won[seat];
    return h(
      `li.score.row.${seat === game.seat && game.phase !== "won" ? "turn" : ""}`,
      badge(seat),
      player.avatar && face(player),
      h(
        "div.grow",
        h("span.name", nameOf(player)),
        mates.length > 0 && h("p.help", t("game.team", { names: listed(mates) })),
        deals > 0 && h("p.help", t("game.deals", { n: deals })),
      ),
      h("span.count", count),
      h("span.help", t(`game.${unit}`, { n: count })),
    );
  });
}

function editionField(signal) {
  const place = h("div");
  const show = async ([chosen]) => {
    const editions = (await ask("GET", "editions").catch((error) => refuse(error.message))) ?? [];
    const choices = new Map(editions.filter((each) => !each.problem).map((each) => [each.name, each.title]));
    const choose = async (value) => (await attempt(null, () => ask("PUT", "settings/edition", { value }))) || show([chosen]);
    const list = select([...choices.set(chosen, choices.get(chosen) ?? chosen)], chosen, choose);
    fill(place, field(t("setting.edition"), list, t("setting.edition.help")));
  };
  follow((state) => [state.edition, state.revision], show, signal);
  return place;
}

export async function gameView(signal) {
  const [controls, stage, news, table] = [h("div.buttons"), h("div.row.stage"), h("p.name.middle"), h("ul.stack.tight")];
  const live = h("section.stack", { "aria-label": t("game.live") }, stage, news, table);
  const showCard = ([playing, shown]) => {
    stage.hidden = !playing;
    fill(stage, shown.length ? shown.map(card) : h("img.back", { src: "/art/back.svg", alt: "" }));
  };
  const standing = ({ game, joined, outcome }) => [Boolean(game), HALTED.includes(game?.phase), game?.pausing, joined.length > 0, outcome?.over];
  follow(standing, (now) => fill(controls, buttons(now)), signal);
  follow(({ game, shown }) => [Boolean(game) && !HALTED.includes(game.phase), shown], showCard, signal);
  follow(headline, (text) => fill(news, text), signal);
  follow((state) => state.game, (game) => fill(table, scores(game)), signal);
  follow((state) => Boolean(state.game || headline(state)), (any) => (live.hidden = !any), signal);

  const edition = editionField(signal);
  const rows = await settingRows(signal);
  return [
    h("h1", t("tab.game")),
    controls,
    live,
    h("div.panel", rows.first, edition),
    folded(t("group.play"), rows.play),
    folded(t("group.rules"), h("p.help", t("rules.help")), rows.rules),
    folded(t("group.fine"), h("p.help", t("rules.help")), rows.fine),
    folded(t("group.sound"), rows.sound),
    folded(t("group.screen"), rows.screen),
    folded(t("group.more"), rows.more, rows.machine),
  ];
}
