// A verdict's photo finish: on the page, and as a picture to keep.

import { h } from "../dom.js";
import { loadImage } from "../photos.js";
import { badge, card, INK, nameOf, NUMBER_BASELINES, SEAT_COLOURS, SEAT_SHAPES, takes, wins } from "../pieces.js";
import { has, number, t } from "../texts.js";

/** Enough decimals to tell any two times apart. */
function placesFor(marks) {
  const distinct = (places) => new Set(marks.map((mark) => mark.ranked_ms.toFixed(places))).size;
  return [0, 1, 2].find((places) => distinct(places) === distinct(3)) ?? 3;
}

/** What both drawings show: a title, a reason, and a lane for each seat that slapped or takes the pile. */
function told(verdict) {
  const { marks, players, takers, reason, winner } = verdict;
  const places = placesFor(marks);
  const ms = (value) => t("ms", { ms: number(value, places) });
  const slowest = Math.max(...marks.map((mark) => mark.ranked_ms), 1);
  const lane = (seat, time, share) => ({ seat, time, share, player: players.find((each) => each.seat === seat) ?? { seat }, taker: takers.includes(seat) });
  const lanes = marks.map((mark) => {
    const time = mark.ms === mark.ranked_ms ? ms(mark.ms) : `${number(mark.ms, places)} → ${ms(mark.ranked_ms)}`;
    return lane(mark.seat, mark.fault ? `${t(`reason.${mark.fault}`)} ${time}` : time, Math.max(mark.ranked_ms / slowest, 0.02));
  });
  const absent = takers.filter((seat) => !marks.some((mark) => mark.seat === seat));
  const escaped = marks.filter((mark) => !takers.includes(mark.seat)).at(-1);
  const margin = reason === "last" && takers.length === 1 && escaped && t("finish.margin", { time: ms(marks.at(-1).ranked_ms - escaped.ranked_ms) });
  return {
    title: winner ? wins([winner], players) : takes(takers, players, verdict),
    why: margin || (has(`reason.${reason}`) ? t(`reason.${reason}`) : ""),
    lanes: [...lanes, ...absent.map((seat) => lane(seat, "–", 0))],
  };
}

export function photoFinish(verdict, cards) {
  const { title, why, lanes } = told(verdict);
  const word = cards[verdict.word] && h("p.help", t("finish.word", { word: cards[verdict.word].text }));
  const rows = lanes.map(({ seat, player, time, share, taker }) => {
    const bar = h("span", { "--seat": SEAT_COLOURS[seat - 1] });
    bar.style.width = `${100 * share}%`;
    return h(`li.lane.${taker ? "taker" : ""}`, badge(seat), h("span.name", nameOf(player)), h("span", time), h("span.track", bar));
  });
  return h(
    "li.panel.verdict",
    h("div.row", [verdict.card, verdict.second].map((id) => cards[id] && card(cards[id])), h("div", h("h3", title), h("p", why), word)),
    h("ol", rows),
    verdict.marks.some((mark) => mark.ms !== mark.ranked_ms) && h("p.help", t("finish.ranked")),
  );
}

/** Resolves with a PNG. */
export async function momentPicture(verdict, cards, caption) {
  const { title, why, lanes } = told(verdict);
  const [width, top, step] = [1080, 700, 112];
  const height = top + lanes.length * step + 90;
  const canvas = h("canvas", { width, height });
  const pen = canvas.getContext("2d");
  await document.fonts.load("60px Fredoka");
  const write = (text, x, y, size, colour, align = "center", room = width - 80) => {
    Object.assign(pen, { font: `${size}px Fredoka, sans-serif`, fillStyle: colour, textAlign: align });
    pen.fillText(text, x, y, room);
  };
  const box = (x, y, w, tall, radius, colour) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, w, tall, radius);
    pen.fill();
  };
  const picture = async (url, x, y, side) => {
    const image = await loadImage(url).catch(() => null);
    if (!image) return;
    const scale = side / Math.max(image.naturalWidth, image.naturalHeight);
    const [w, tall] = [image.naturalWidth * scale || side, image.naturalHeight * scale || side];
    pen.drawImage(image, x + (side - w) / 2, y + (side - tall) / 2, w, tall);
  };

  box(0, 0, width, height, 0, "#251b52");
  write(title, width / 2, 110, 76, "#ffd23f");
  write(why, width / 2, 185, 50, "#ffffff");
  const flipped = [cards[verdict.card], cards[verdict.second]].filter(Boolean);
  for (const [index, shown] of flipped.entries()) {
    const x = width / 2 + (index - (flipped.length - 1) / 2) * 350;
    box(x - 160, 230, 320, 426, 30, shown.colour);
    box(x - 147, 243, 294, 400, 20, "#fff8e7");
    await picture(shown.picture, x - 133, 270, 266);
    write(shown.text, x, 610, 52, INK, "center", 270);
  }
  for (const [index, { seat, player, time, share, taker }] of lanes.entries()) {
    const y = top + index * step;
    if (taker) box(30, y - 8, width - 60, step - 6, 30, "#4b3a96");
    if (player.avatar) await picture(player.avatar, 50, y, 90);
    else {
      pen.setTransform(0.9, 0, 0, 0.9, 50, y);
      pen.fillStyle = SEAT_COLOURS[seat - 1];
      pen.fill(new Path2D(SEAT_SHAPES[seat - 1]));
      write(seat, 50, NUMBER_BASELINES[seat - 1], 52, INK);
      pen.resetTransform();
    }
    write(nameOf(player), 165, y + 42, 44, "#ffffff", "left", 340);
    write(time, width - 60, y + 42, 44, taker ? "#ff9f96" : "#ffffff", "right", 500);
    box(165, y + 60, 855, 22, 11, "#191238");
    box(165, y + 60, 855 * share, 22, 11, SEAT_COLOURS[seat - 1]);
  }
  write(`Slapbox · ${caption}`, width / 2, height - 36, 32, "#c3b9f2");
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}
