// The table itself: the other seats, the shared cards, and the player's own.
import { h } from "./dom.js";
import { drawZone } from "./zones.js";

const bubble = (text, deck) => text && h("p", { class: "bubble" }, deck.sentence(text));
const chips = (notes, deck) => notes.map((note) => h("span", { class: "chip" }, deck.sentence(note)));

function drawSeat(seat, context) {
  const { scene, deck } = context;
  const total = scene.scored && (scene.round > 1 || scene.result) && h("span", { class: "aside" }, `total ${seat.total}`);
  const isToMove = seat.seat === scene.to_move && (seat.seat !== scene.you || scene.deciding);
  const zones = seat.zones.filter((zone, index) => zone.cards.length || (index === 0 && !scene.result));
  return h(
    "section",
    { class: ["seat", seat.seat === scene.you ? "mine" : "other", isToMove && "to-move"], "aria-label": seat.name },
    h("div", { class: "plate" }, h("span", { class: "name" }, seat.name, total && [" ", total]), chips(seat.notes, deck), bubble(seat.says, deck)),
    h("div", { class: "zones" }, zones.map((zone) => drawZone(zone, context))),
  );
}

export function drawOthers(context) {
  return context.scene.seats.filter(({ seat }) => seat !== context.scene.you).map((seat) => drawSeat(seat, context));
}

export function drawMine(context) {
  const { seats, you } = context.scene;
  return you !== null && drawSeat(seats[you], context);
}

export function drawCentre(context) {
  const { scene, deck } = context;
  return [
    h("div", { class: "zones" }, scene.shared.map((zone) => drawZone(zone, context))),
    h("div", { class: "plate" }, chips(scene.notes, deck), bubble(scene.says, deck)),
  ];
}
