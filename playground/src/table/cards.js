// How the cards of any deck look, on the table and in a sentence.
import { h } from "./dom.js";

const SYMBOLS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" };
const AS_TEXT = "\ufe0e"; // Phones would otherwise draw a suit as an emoji.
const COLOURS = {
  clubs: "#1d2430", spades: "#1d2430", diamonds: "#c4202f", hearts: "#c4202f",
  red: "#cf2f35", yellow: "#c98f00", green: "#23863c", blue: "#1d63c4", white: "#76808c",
};
const SPARE_COLOURS = ["#b3402a", "#1d63c4", "#23863c", "#7a3fb0", "#a87400", "#0d7f88", "#b72f77", "#4b5563"];
const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", BJ: "black joker", RJ: "red joker" };
const COURTS = { J: "♞", Q: "♛", K: "♚" };
// The heights of the pips, as percentages: those in both side columns, then those in the middle one.
const PIPS = {
  2: [[], [0, 100]], 3: [[], [0, 50, 100]], 4: [[0, 100], []], 5: [[0, 100], [50]], 6: [[0, 50, 100], []],
  7: [[0, 50, 100], [25]], 8: [[0, 50, 100], [25, 75]], 9: [[0, 33, 67, 100], [50]], 10: [[0, 33, 67, 100], [17, 83]],
};

const lookUp = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

function suitLook(label, index) {
  const word = label.toLowerCase();
  const named = /^[a-z]+$/.test(word) && CSS.supports("color", word) && `color-mix(in srgb, ${word} 75%, black)`;
  const symbol = lookUp(SYMBOLS, word);
  const colour = lookUp(COLOURS, word) || named || SPARE_COLOURS[index % SPARE_COLOURS.length];
  return { label, colour, symbol: symbol && symbol + AS_TEXT };
}

function middle(rank, symbol) {
  if (lookUp(COURTS, rank)) return h("span", { class: "court" }, COURTS[rank] + AS_TEXT);
  if (!lookUp(PIPS, rank)) return h("span", { class: "emblem" }, symbol);
  const pip = (x) => (y) => h("span", { class: y > 50 && "turned", vars: { x: `${x}%`, y: `${y}%` } }, symbol);
  const [sides, centre] = PIPS[rank];
  return h("span", { class: "pips" }, sides.map(pip(0)), sides.map(pip(100)), centre.map(pip(50)));
}

export class Deck {
  constructor({ suits, faces }) {
    this.suits = new Map(suits.map(([suit, label], index) => [suit, suitLook(label, index)]));
    this.faces = new Map(Object.entries(faces));
  }

  name(card) {
    const [rank, suit] = this.faces.get(card) ?? [card, ""];
    const look = this.suits.get(suit);
    if (look && !look.symbol) return `${look.label} ${rank}`;
    return (lookUp(NAMES, rank) ?? rank) + (look ? ` of ${look.label}` : "");
  }

  /** A card's face, or its back if `card` is null. */
  draw(card, tag = "span", attributes = {}) {
    const element = (kind, colour, ...children) =>
      h(tag, { ...attributes, class: ["card", kind, attributes.class].flat(), vars: { ...attributes.vars, colour } }, children);
    if (card === null) return element("back", "inherit");
    const [rank, suit] = this.faces.get(card) ?? [card, ""];
    const look = this.suits.get(suit);
    const corners = (top, under) =>
      ["corner", "corner turned"].map((name) => h("span", { class: name }, h("b", {}, top), h("i", {}, under)));
    if (look?.symbol) return element("", look.colour, corners(rank, look.symbol), middle(rank, look.symbol));
    if (!look && (rank === "BJ" || rank === "RJ")) {
      const colour = rank === "RJ" ? COLOURS.hearts : COLOURS.spades;
      return element("joker", colour, corners("", "JOKER"), h("span", { class: "emblem" }, "★"));
    }
    const oval = h("span", { class: "oval", vars: { letters: Math.max(2, rank.length) } }, h("b", {}, rank));
    return element(["solid", !look && "unsuited"], look?.colour ?? "#20222b", corners(rank, suit), oval);
  }

  /** A sentence, with the cards that it names in their colours. */
  sentence(text) {
    return text.split(/(\w+)/).map((word) => {
      const [rank, suit] = this.faces.get(word) ?? [];
      const look = this.suits.get(suit);
      return look ? h("span", { class: "named-card", vars: { colour: look.colour } }, rank + (look.symbol ?? suit)) : word;
    });
  }
}
