// The route by Pyodide in a worker. Nothing that this file imports may need Node.

import { connect, type Engine, type EngineOptions, type Listener, type Transport } from "./engine.js";
import type { FromWorker, Setup } from "./worker.js";

export * from "./index.js";

export interface WorkerOptions extends EngineOptions {
  /** The address of the folder that `shedding-assets` filled. It must have the page's origin. */
  assets: string | URL;
  /** Methods of your own: the address of a zip file of Python, and the module in it whose `METHODS` lists them. */
  extension?: { archive: string | URL; module: string };
}

/** Starts the engine. Calls can be made at once. `Extra` gives the types of the extension's methods. */
export function start<Extra = {}>(options: WorkerOptions): Engine<Extra> {
  return connect((listener) => openWorker(options, listener), options);
}

function openWorker({ assets, extension }: WorkerOptions, listener: Listener): Transport {
  const absolute = (address: string | URL) => new URL(address, globalThis.document?.baseURI ?? location.href);
  const script = absolute(assets);
  script.pathname = script.pathname.replace(/\/?$/, "/worker.js");
  const worker = new Worker(script, { type: "module" });
  worker.onerror = (event) => listener.fail(event.message || `${script} did not load`);
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => (typeof data === "string" ? listener.receive(data) : listener.fail(data.failure));
  worker.postMessage({ extension: extension && { ...extension, archive: absolute(extension.archive).href } } satisfies Setup);
  return {
    send: (line) => worker.postMessage(line),
    close: async () => worker.terminate(),
  };
}
