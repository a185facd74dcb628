// What is said to the player, and the buttons that answer it.
import { h } from "./dom.js";

export function button(label, onclick, { enabled = true, primary = false, key = label, title, repeats = false } = {}) {
  // `aria-disabled` rather than `disabled`, so that the button keeps the focus.
  const attributes = { type: "button", class: primary && "primary", "data-key": key, "aria-disabled": !enabled, title, "data-repeats": repeats };
  return h("button", { ...attributes, onclick: () => enabled && onclick() }, label);
}

export function drawStatus({ scene, deck }) {
  if (scene.result) return [h("strong", {}, scene.result.headline), " ", deck.sentence(`(${scene.result.reason})`)];
  const yours = scene.asked ? "Your answer." : "Your turn.";
  const turn = scene.to_move === scene.you ? yours : `Seat ${scene.to_move} ${scene.review ? "to move." : "is thinking…"}`;
  return [h("strong", {}, turn), " ", deck.sentence(scene.prompts.join(" "))];
}

export function drawScores({ scene }) {
  const { result, seats, scored } = scene;
  if (!result) return null;
  const row = (tag, cells) => h("tr", {}, cells.slice(0, scored ? 4 : 2).map((cell) => h(tag, {}, String(cell))));
  const ranked = [...seats].sort((a, b) => result.places[a.seat] - result.places[b.seat]);
  return h(
    "table",
    { class: "scores", "aria-label": "Scores" },
    h("thead", {}, row("th", ["Place", "Player", "Score", "Total"])),
    h("tbody", {}, ranked.map(({ seat, name, total }) => row("td", [result.places[seat], name, result.scores[seat], total]))),
  );
}

function stepping({ step, last }, actions) {
  const go = (label, to, primary) => button(label, () => actions.step(to), { enabled: to !== step && to >= 0 && to <= last, primary, repeats: true });
  return [go("Start", 0), go("Back", step - 1), h("span", {}, `Step ${step} of ${last}`), go("Forward", step + 1, true), go("End", last)];
}

export function drawMoves({ scene, deck, offer, selection, hinted, actions }) {
  if (scene.review) return stepping(scene.review, actions);
  if (scene.result?.match_over) return button("New match", actions.choose, { primary: true });
  if (scene.result) return button("Next round", actions.nextRound, { primary: true });
  const moveButton = (primary) => (move) => {
    const classes = ["move", primary && "primary", !move.legal && "closed", move.text === hinted && "hinted"];
    const attributes = { type: "button", class: classes, title: move.about, "data-move": move.text, "data-key": `move ${move.text}` };
    const closed = { "aria-description": move.legal ? null : "Not allowed now. Press for the reason." };
    return h("button", { ...attributes, ...closed, onclick: () => actions.play(move) }, deck.sentence(move.label));
  };
  const unmade = { type: "button", class: "closed", "data-key": "play", onclick: actions.explain };
  return [
    offer.moves.map(moveButton(true)),
    offer.takes_cards && !offer.moves.length && h("button", unmade, selection.size ? "Why not?" : "Pick cards"),
    offer.plain.map(moveButton(false)),
    selection.size > 0 && button("Clear", actions.clear),
  ];
}

export function drawTools({ scene, actions }) {
  const heading = h("h2", { title: scene.about }, scene.title, h("small", {}, ` Round ${scene.round}`));
  if (scene.review) return [heading, button("Back to my game", actions.leaveReview)];
  return [
    heading,
    button("Hint", actions.hint, { enabled: scene.to_move === scene.you }),
    button("Undo", actions.undo, { enabled: scene.can_undo }),
    button("New game", actions.choose),
    button("Edit rules", actions.edit),
  ];
}
