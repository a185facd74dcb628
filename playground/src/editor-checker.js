// The full check has a worker of its own: the table stays playable, and ending the worker stops the check at once.

import { startEngine } from "./engine.js";

export function createChecker() {
  let engine = null;
  let running = null;

  return {
    isRunning: () => running !== null,
    /** Resolves to the findings, or to null if the check was stopped. */
    async run(text, onProgress) {
      engine ??= startEngine((failure) => failure && (engine = null));
      const run = (running = {});
      try {
        return await engine.call("editing.check", { text }, onProgress);
      } catch (error) {
        if (running === run) throw error;
        return null;
      } finally {
        if (running === run) running = null;
      }
    },
    stop() {
      if (!running) return;
      engine.stop();
      engine = running = null;
    },
  };
}
