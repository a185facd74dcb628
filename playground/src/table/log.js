import { h } from "./dom.js";

/** Changes only the lines that differ, so that a screen reader hears each move once. */
export function updateLog(list, { scene, deck }) {
  const differs = scene.log.findIndex((line, index) => list.children[index]?.dataset.text !== line.text);
  const kept = differs < 0 ? scene.log.length : differs;
  while (list.children.length > kept) list.lastChild.remove();
  for (const { seat, text } of scene.log.slice(kept)) {
    list.append(h("li", { class: seat !== null && seat === scene.you && "own", "data-text": text }, deck.sentence(text)));
  }
  if (differs >= 0) list.parentElement.scrollTop = list.parentElement.scrollHeight;
}
