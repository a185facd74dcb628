// What both routes share.

export type { CallOptions, Engine, EngineOptions } from "./engine.js";
export { CallError, EngineEnded } from "./errors.js";
export type * from "./protocol.js";
