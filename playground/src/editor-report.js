// The panel beside the text, fed by the quick check that follows typing, the full check, Explain and Trace.

import { createChecker } from "./editor-checker.js";
import { button, findingItem, make, noteItem, situationItem, tally, traceItem } from "./editor-elements.js";
import { createHostChooser } from "./editor-host.js";

const TYPING_PAUSE_MS = 350;

export function createReport(view, { call, onCounterexample }) {
  const checker = createChecker();
  const host = createHostChooser(view, { call, onError: (error) => show([], error.message) });
  const summary = make("p", { className: "editor-summary", role: "status" });
  const progress = make("progress", { hidden: true, ariaLabel: "Progress of the full check" });
  const list = make("ul");
  const checkButton = button("Full check", () => (checker.isRunning() ? stop() : check()));
  const explainButton = button("Explain", () => checker.isRunning() || explain());
  const traceButton = button("Trace", trace);
  // Adding a situation's example changes no rule, so the other situations stay.
  let isAdding = false;
  let timer = null;
  let hostTimer = null;
  // Counts requests, so that an answer which a later one has overtaken is dropped.
  let latest = 0;

  function show(findings, line) {
    summary.textContent = line;
    list.replaceChildren(...findings.map((each) => findingItem(each, { onGoTo: view.goTo, onCounterexample })));
    view.underline(findings);
  }

  function showRunning(running) {
    progress.hidden = !running;
    progress.removeAttribute("value");
    checkButton.textContent = running ? "Stop check" : "Full check";
    // A button that is `disabled` would drop the focus.
    explainButton.ariaDisabled = String(running);
  }

  function begin() {
    clearTimeout(timer);
    return ++latest;
  }

  /** Resolves to whether the text can be played. */
  async function inspect(request) {
    try {
      const findings = await call("editing.inspect", { text: view.text() });
      if (request === latest) show(findings, tally(findings) || "No mistakes so far.");
      return findings.every((finding) => finding.severity !== "error");
    } catch (error) {
      if (request === latest) show([], error.message);
      return false;
    }
  }

  async function runLong(name, starting, showResult) {
    const request = begin();
    showRunning(true);
    summary.textContent = starting;
    try {
      const result = await checker.run(name, view.text(), ({ label, done, total }) => {
        Object.assign(progress, { max: total, value: done });
        summary.textContent = `${label}…`;
      });
      if (request === latest) showResult(result);
    } catch (error) {
      show([], error.message);
    }
    if (request === latest) showRunning(false);
  }

  function check() {
    const showFindings = (findings) => show(findings, `Full check: ${tally(findings) || "no faults found."}`);
    return runLong("check", "Starting the full check…", showFindings);
  }

  function explain() {
    return runLong("explain", "Starting to compare…", ({ situations, notes }) => {
      summary.textContent = situations.length ? "What these rules change" : "No situation was found.";
      list.replaceChildren(...situations.map((each) => situationItem(each, addExample)), ...notes.map(noteItem));
    });
  }

  function addExample(example) {
    isAdding = true;
    view.append(example);
    isAdding = false;
  }

  async function trace() {
    const request = stop();
    try {
      const moves = await call("editing.trace", { text: view.text() });
      if (request !== latest) return;
      summary.textContent = moves.length
        ? "The rules that each move of your examples runs"
        : "Trace follows the moves in your examples. Write one, or add one with Explain.";
      list.replaceChildren(...moves.map((each, index) => traceItem(each, view.goTo, index === moves.length - 1)));
    } catch (error) {
      if (request === latest) show([], error.message);
    }
  }

  function stop() {
    const request = begin();
    if (checker.isRunning()) summary.textContent = "The check was stopped.";
    checker.stop();
    showRunning(false);
    return request;
  }

  return {
    element: make("div", { className: "editor-report" }, host.element, summary, progress, list),
    buttons: [checkButton, explainButton, traceButton],
    textChanged() {
      clearTimeout(hostTimer);
      hostTimer = setTimeout(host.update, TYPING_PAUSE_MS);
      if (isAdding) return;
      const request = stop();
      timer = setTimeout(() => inspect(request), TYPING_PAUSE_MS);
    },
    /** Leaves the panel alone, so that a full check's findings are still there after a game. */
    isPlayable: () => inspect(null),
  };
}
