// The page's side of a Python worker.

/** Starts a worker. `onStatus` gets "" once it is ready, or the reason that it cannot go on. */
export function startEngine(onStatus = () => {}) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = new Map();
  let calls = 0;
  let ended = null;

  function stop(reason = "Stopped.") {
    worker.terminate();
    ended = new Error(reason);
    for (const { reject } of waiting.values()) reject(ended);
    waiting.clear();
  }

  function fail(cause) {
    stop(`The rules engine cannot run: ${cause}. Reload the page to try again.`);
    onStatus(ended.message);
  }

  worker.onerror = (event) => fail(event.message ?? "its script did not load");
  worker.onmessage = ({ data }) => {
    if (ended) return;
    if (data.ready) return onStatus("");
    if ("broken" in data) return fail(data.broken);
    const { resolve, reject, onProgress } = waiting.get(data.id);
    if (data.progress) return onProgress?.(...data.progress);
    waiting.delete(data.id);
    if ("error" in data) reject(new Error(data.error));
    else resolve(data.value);
  };

  function call(name, args = {}, onProgress = null) {
    return new Promise((resolve, reject) => {
      if (ended) return reject(ended);
      waiting.set(++calls, { resolve, reject, onProgress });
      worker.postMessage({ id: calls, name, args: JSON.stringify(args) });
    });
  }

  return { call, stop };
}

const listeners = [];
let status = "Loading the rules engine…";

/** Calls `table.FUNCTION` or `editing.FUNCTION` in the page's own worker, after every earlier call. */
export const { call } = startEngine((text) => {
  status = text;
  for (const listener of listeners) listener(text);
});

/** `listener` gets a line to show, at once and on each change. It is empty while all is well. */
export function onStatus(listener) {
  listeners.push(listener);
  listener(status);
}
