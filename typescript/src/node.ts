// The route by a child process.

import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { connect, type Engine, type EngineOptions, type Listener, type Transport } from "./engine.js";

export * from "./index.js";

export interface ProcessOptions extends EngineOptions {
  /** The program and its arguments, which no shell reads. By default, `["shedding", "serve"]`. */
  command?: readonly [string, ...string[]];
  cwd?: string;
  env?: Record<string, string | undefined>;
}

const KEPT_ERROR_CHARACTERS = 2000;
const GRACE_MS = 2000;

/** One listener serves every child, since Node warns of more than ten. */
const running = new Set<() => void>();
process.on("exit", () => running.forEach((kill) => kill()));

/** Starts the engine. Calls can be made at once. `Extra` gives the types of any further methods that it has. */
export function start<Extra = {}>(options: ProcessOptions = {}): Engine<Extra> {
  return connect((listener) => openProcess(options, listener), options);
}

function openProcess({ command = ["shedding", "serve"], cwd, env }: ProcessOptions, listener: Listener): Transport {
  const [program, ...rest] = command;
  const named = `\`${command.join(" ")}\``;
  const child = spawn(program, rest, { cwd, env, windowsHide: true });
  const pipes = [child.stdin, child.stdout, child.stderr] as unknown as Socket[];
  const kill = () => void child.kill("SIGKILL");
  let errors = "";
  let isBusy = false;

  function hold(holding: boolean) {
    for (const handle of [child, ...pipes]) holding ? handle.ref() : handle.unref();
  }

  // Decoding is left to the stream, which keeps back half a character until the rest has come.
  child.stdout.setEncoding("utf8").on("data", byLine(listener.receive));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (errors = (errors + text).slice(-KEPT_ERROR_CHARACTERS)));
  child.stdin.on("error", () => {}); // A broken pipe means that the child has gone, which is told below.
  child.on("error", (error: NodeJS.ErrnoException) => {
    const folder = cwd === undefined ? "" : `, or the folder ${cwd},`;
    const missing = `\`${program}\`${folder} was not found. Install the Python package, or name its program in \`command\``;
    listener.fail(`${named} did not start, because ${error.code === "ENOENT" ? missing : error.message}`);
  });
  // If the command is a wrapper, what it started can keep the pipes open after it has gone.
  child.on("exit", () => setTimeout(() => pipes.forEach((pipe) => pipe.destroy()), GRACE_MS).unref());
  const closed = new Promise<void>((resolve) => {
    child.on("close", (status, signal) => {
      running.delete(kill);
      const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
      listener.fail(`${named} ${how}`, errors.trim());
      resolve();
    });
  });
  running.add(kill);
  hold(false);

  return {
    send: (line) => void child.stdin.write(`${line}\n`),
    setBusy: (busy) => hold((isBusy = busy)),
    async close() {
      hold(true);
      child.stdin.end();
      // A child that is at work would not notice the end of its input.
      const timer = setTimeout(kill, isBusy ? 0 : GRACE_MS);
      await closed;
      clearTimeout(timer);
    },
  };
}

/** Only a line feed ends a line. Some versions of `node:readline` also split at U+2028, which JSON text may hold. */
function byLine(receive: (line: string) => void): (text: string) => void {
  let begun = "";
  return (text) => {
    const lines = text.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop()!;
    for (const line of lines) receive(line);
  };
}
