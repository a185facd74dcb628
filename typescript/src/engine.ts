// JSON-RPC calls over either route.

import { CallError, EngineEnded } from "./errors.js";
import type { Methods, Progress, RpcError } from "./protocol.js";

export interface EngineOptions {
  /** Called once if the engine ends for any reason but `close`, even when no call is waiting. */
  onFailure?: (error: EngineEnded) => void;
}

/** Only the methods that report progress take these. */
export interface CallOptions {
  onProgress?: (progress: Progress) => void;
}

type ResultOf<Method> = Method extends { result: infer Result } ? Result : never;
type OptionsFor<Params> = "progress" extends keyof Params ? [options?: CallOptions] : [];
type ArgumentsOf<Method> = Method extends { params: infer Params }
  ? {} extends Params
    ? [params?: Params, ...OptionsFor<Params>]
    : [params: Params, ...OptionsFor<Params>]
  : never;

/** Its functions can be passed around without it. */
export interface Engine<Extra = {}> {
  /** Calls are answered in the order in which they were made. One that fails rejects with a `CallError` or an `EngineEnded`. */
  call<Name extends keyof (Methods & Extra) & string>(
    method: Name,
    ...rest: ArgumentsOf<(Methods & Extra)[Name]>
  ): Promise<ResultOf<(Methods & Extra)[Name]>>;
  /** Ends the engine and its tables at once. Waiting calls reject. */
  close(): Promise<void>;
}

export interface Transport {
  send(line: string): void;
  /** Whether a call is waiting. */
  setBusy?(busy: boolean): void;
  close(): Promise<void>;
}

export interface Listener {
  receive(line: string): void;
  /** `cause` is a clause. `output` is what the engine last wrote about it. */
  fail(cause: string, output?: string): void;
}

interface Waiting extends CallOptions {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

interface Message {
  jsonrpc: "2.0";
  id?: number | null;
  result?: unknown;
  error?: RpcError;
  method?: string;
  params?: Progress;
}

const QUOTED_CHARACTERS = 200;

export function connect<Extra>(open: (listener: Listener) => Transport, { onFailure }: EngineOptions): Engine<Extra> {
  const waiting = new Map<number, Waiting>();
  const transport = open({ receive, fail });
  let lastId = 0;
  let ended: EngineEnded | undefined;
  let closing: Promise<void> | undefined;

  function end(reason: EngineEnded): Promise<void> {
    ended ??= reason;
    for (const { reject } of waiting.values()) reject(ended);
    waiting.clear();
    return (closing ??= transport.close());
  }

  function fail(cause: string, output = "") {
    if (ended) return;
    const failure = new EngineEnded(`The rules engine cannot run: ${cause}.${output && `\n${output}`}`);
    void end(failure);
    onFailure?.(failure);
  }

  function receive(line: string) {
    if (ended) return;
    const message = parsed(line);
    if (!message) return fail("it wrote a line that is not JSON-RPC", line.slice(0, QUOTED_CHARACTERS));
    // The engine works in order. So progress, and the refusal of a line too long to read, belong to the oldest call.
    const id = message.id ?? waiting.keys().next().value;
    const call = id === undefined ? undefined : waiting.get(id);
    if (!call) return;
    if (message.method) return void (message.method === "progress" && report(call, message.params!));
    waiting.delete(id!);
    transport.setBusy?.(waiting.size > 0);
    if (message.error) call.reject(new CallError(message.error));
    else call.resolve(message.result);
  }

  function call(method: string, given: object = {}, { onProgress }: CallOptions = {}) {
    return new Promise((resolve, reject) => {
      if (ended) throw ended;
      const id = ++lastId;
      const params = onProgress ? { ...given, progress: true } : given;
      const line = JSON.stringify({ jsonrpc: "2.0", id, method, params });
      waiting.set(id, { onProgress, resolve, reject });
      transport.setBusy?.(true);
      transport.send(line);
    });
  }

  return { call: call as Engine<Extra>["call"], close: () => end(new EngineEnded("The rules engine was closed.")) };
}

/** A callback that throws fails its own call, and costs the others no line. */
function report(call: Waiting, progress: Progress) {
  try {
    call.onProgress?.(progress);
  } catch (error) {
    call.reject(error as Error);
  }
}

function parsed(line: string): Message | undefined {
  try {
    const message = JSON.parse(line);
    return message.jsonrpc === "2.0" ? message : undefined;
  } catch {
    return undefined;
  }
}
