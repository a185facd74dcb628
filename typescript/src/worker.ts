// Runs the engine under Pyodide. The first message is a `Setup`, and each later one is a line of the protocol.

export interface Setup {
  extension?: { archive: string; module: string } | undefined;
}

export type FromWorker = string | { failure: string };

type Handle = (line: string, notify: (line: string) => void) => string | undefined;

const post = (message: FromWorker) => postMessage(message);
const beside = (path: string) => new URL(path, import.meta.url).href;

async function download(address: string): Promise<ArrayBuffer> {
  const response = await fetch(address).catch(() => Promise.reject(new Error(`${address} did not load`)));
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  const content = await response.arrayBuffer();
  // Many servers answer for a missing file with their front page.
  if (response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(`${address} gave a web page`);
  return content;
}

async function load({ extension }: Setup): Promise<Handle> {
  const { loadPyodide }: typeof import("pyodide") = await import(beside("pyodide/pyodide.mjs"));
  const archives = [beside("python.zip"), ...(extension ? [extension.archive] : [])];
  const [pyodide, contents] = await Promise.all([loadPyodide(), Promise.all(archives.map(download))]);
  for (const content of contents) pyodide.unpackArchive(content, "zip");
  return pyodide.pyimport("shedding_worker.serving").handler(extension?.module);
}

/** The last line of a Python traceback names the cause. */
function fail(error: unknown) {
  console.error(error);
  post({ failure: String((error as Error).message ?? error).trim().split("\n").at(-1)! });
}

onmessage = ({ data: setup }: MessageEvent<Setup>) => {
  const loading = load(setup).catch(fail);
  onmessage = async ({ data: line }: MessageEvent<string>) => {
    const handle = await loading;
    try {
      const reply = handle?.(line, post);
      if (reply) post(reply);
    } catch (error) {
      fail(error); // The server answers every error that it can survive.
    }
  };
};
