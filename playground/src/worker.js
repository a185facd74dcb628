// Runs the Python package under Pyodide, off the page's thread.

const beside = (path) => new URL(path, import.meta.url).href;

async function download(path) {
  const response = await fetch(beside(path));
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const { loadPyodide } = await import(beside("pyodide/pyodide.mjs"));
  const [pyodide, archive] = await Promise.all([loadPyodide(), download("python.zip")]);
  pyodide.unpackArchive(archive, "zip");
  pyodide.pyimport("playground.python.stack").limit_depth();
  return pyodide.pyimport("playground.python.bridge").call;
}

const started = start();
started.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ broken: error.message }),
);

onmessage = async ({ data: { id, name, args } }) => {
  const call = await started.catch(() => null);
  if (!call) return;
  const report = (values) => postMessage({ id, progress: JSON.parse(values) });
  try {
    postMessage({ id, ...JSON.parse(call(name, args, report)) });
  } catch (error) {
    console.error(error);
    const cause = String(error.message).trim().split("\n").at(-1);
    postMessage(error.pyodide_fatal_error ? { broken: cause } : { id, error: `The playground failed: ${cause}` });
  }
};
