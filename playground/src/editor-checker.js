// The full check and Explain have a worker of their own: the table stays playable, and ending the worker stops them.

import { startEngine } from "./engine.js";

export function createChecker() {
  let engine = null;
  let running = null;

  return {
    isRunning: () => running !== null,
    /** Resolves to what `editing.NAME` gives, or to null if it was stopped. */
    async run(name, text, onProgress) {
      engine ??= startEngine(() => (engine = null));
      const run = (running = {});
      try {
        return await engine.call(`editing.${name}`, { text }, { onProgress });
      } catch (error) {
        if (running === run) throw error;
        return null;
      } finally {
        if (running === run) running = null;
      }
    },
    stop() {
      if (!running) return;
      engine.close();
      engine = running = null;
    },
  };
}
