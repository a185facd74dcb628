// The parts of the page that stay, and the drawing of a scene into them.
import { drawMoves, drawScores, drawStatus, drawTools } from "./controls.js";
import { fill, h, keepingFocus } from "./dom.js";
import { drawCentre, drawMine, drawOthers } from "./felt.js";
import { updateLog } from "./log.js";

/** A live region is read out whenever it is filled, so it is filled only with news. */
function announce(region, content) {
  const draft = h("p", {}, content);
  if (draft.textContent !== region.textContent) fill(region, [...draft.childNodes]);
}

export function createScreen(otherTables) {
  const [tools, others, centre, mine] = ["tools", "others", "centre", "own-place"].map((name) => h("div", { class: name }));
  const latest = h("p", { class: "latest", "aria-hidden": true });
  const status = h("p", { class: "turn", role: "status" }, "Shuffling…");
  const message = h("p", { class: "message", role: "alert" });
  const moves = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
  const dock = h("div", { class: "dock" }, moves, message);
  const about = h("p", { class: "about" });
  const log = h("ol");
  const root = h(
    "div",
    { class: "card-table", tabindex: -1 },
    tools,
    h("div", { class: "felt" }, others, centre, h("div", { class: "talk" }, latest, status), mine, dock),
    h("aside", {}, about, h("h3", {}, "Log"), h("div", { class: "log", role: "log", "aria-label": "Log", tabindex: 0 }, log), otherTables),
  );

  function draw(context) {
    const { scene, deck } = context;
    const redraw = () => {
      // A button that is replaced between press and release would lose the click, so these stay while they can.
      const fresh = h("div", { class: "tools" }, drawTools(context));
      if (!fresh.isEqualNode(tools)) fill(tools, [...fresh.childNodes]);
      fill(others, drawOthers(context));
      fill(centre, drawCentre(context), drawScores(context));
      fill(mine, drawMine(context));
      fill(moves, drawMoves(context));
    };
    keepingFocus(root, redraw);
    fill(latest, deck.sentence(scene.log.at(-1)?.text ?? ""));
    fill(about, scene.review?.note || scene.about);
    announce(status, drawStatus(context));
    updateLog(log, context);
    root.classList.toggle("reviewing", Boolean(scene.review));
    root.classList.toggle("ended", Boolean(scene.result));
  }

  function tell(text, deck, tone) {
    announce(message, deck ? deck.sentence(text) : text);
    message.dataset.tone = tone;
  }

  function focus() {
    const hand = !root.matches(".ended") && mine.querySelector("[tabindex='0']");
    (hand || moves.querySelector(".primary") || moves.querySelector("button") || root).focus({ preventScroll: true });
  }

  /** On a table taller than the screen, scrolls down to the buttons, but never past the top of the hand. */
  function reveal() {
    const below = dock.getBoundingClientRect().bottom - innerHeight;
    const distance = mine.hasChildNodes() ? Math.min(below, mine.getBoundingClientRect().top) : below;
    if (distance > 0) scrollBy(0, distance);
  }

  return { root, draw, tell, focus, reveal };
}
