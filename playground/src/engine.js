// The page's engines: the package's worker, with the playground's own methods added.
import { start } from "shedding-rules/browser";
import { inOwnWords } from "./own-words.js";

const beside = (path) => new URL(path, import.meta.url);

/** `onFailure` gets the reason that the engine cannot go on. */
export function startEngine(onFailure) {
  const extension = { archive: beside("playground.zip"), module: "playground.python.methods" };
  const { call, close } = start({ assets: beside("engine/"), extension, onFailure });
  return { call: inOwnWords(call), close };
}

/** The page's own engine. `onStatus` gets a line to show, at once and on each change. It is empty while all is well. */
export function startMainEngine(onStatus) {
  onStatus("Loading the rules engine…");
  const engine = startEngine((error) => onStatus(`${error.message} Reload the page to try again.`));
  engine.call("tables").then(() => onStatus(""), () => {});
  return engine;
}
