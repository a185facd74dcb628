import type { Diagnostic, Refusal, RpcError } from "./protocol.js";

/** The engine answered with an error. No table has changed, and later calls work. */
export class CallError extends Error {
  override readonly name = "CallError";
  readonly code: RpcError["code"];
  /** Why the move is not legal, if that is the error. */
  readonly refusal: Refusal | null;
  /** What is wrong with the rules, if that is the error. */
  readonly diagnostics: Diagnostic[];

  constructor(error: RpcError) {
    super(error.message);
    this.code = error.code;
    this.refusal = error.code === 1 ? error.data : null;
    this.diagnostics = error.code === 2 || error.code === 3 ? error.data.diagnostics : [];
  }
}

/** The engine did not start, has died or was closed. Its tables are gone, and every later call rejects too. */
export class EngineEnded extends Error {
  override readonly name = "EngineEnded";
}
