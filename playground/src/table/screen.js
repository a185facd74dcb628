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

export function createScreen() {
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
    { class: "card-table" },
    tools,
    h("div", { class: "felt" }, others, centre, h("div", { class: "talk" }, latest, status), mine, dock),
    h("aside", {}, about, h("h3", {}, "Log"), h("div", { class: "log", role: "log", "aria-label": "Log", tabindex: 0 }, log)),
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
    const hand = () => !scene.result && mine.querySelector("[tabindex='0']");
    keepingFocus(root, redraw, () => hand() || moves.querySelector("button") || tools.querySelector("button"));
    fill(latest, deck.sentence(scene.log.at(-1)?.text ?? ""));
    fill(about, scene.review?.note || scene.about);
    announce(status, drawStatus(context));
    updateLog(log, context);
    root.classList.toggle("reviewing", Boolean(scene.review));
  }

  function tell(text, deck, tone) {
    announce(message, deck ? deck.sentence(text) : text);
    message.dataset.tone = tone;
  }

  return { root, draw, tell };
}
