// The panel of findings, fed by the quick check that follows typing and by the full check.

import { createChecker } from "./editor-checker.js";
import { button, findingItem, make, tally } from "./editor-elements.js";

const TYPING_PAUSE_MS = 350;

export function createReport(view, { call, onCounterexample }) {
  const checker = createChecker();
  const summary = make("p", { className: "editor-summary", role: "status" });
  const progress = make("progress", { hidden: true, ariaLabel: "Progress of the full check" });
  const list = make("ul");
  const checkButton = button("Full check", () => (checker.isRunning() ? stop() : check()));
  let timer = null;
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

  async function check() {
    const request = begin();
    showRunning(true);
    summary.textContent = "Starting the full check…";
    try {
      const findings = await checker.run(view.text(), (label, done, total) => {
        Object.assign(progress, { max: total, value: done });
        summary.textContent = `${label} test rounds…`;
      });
      if (request === latest) show(findings, `Full check: ${tally(findings) || "no faults found."}`);
    } catch (error) {
      show([], error.message);
    }
    if (request === latest) showRunning(false);
  }

  function stop() {
    const request = begin();
    if (checker.isRunning()) summary.textContent = "The check was stopped.";
    checker.stop();
    showRunning(false);
    return request;
  }

  return {
    element: make("div", { className: "editor-report" }, summary, progress, list),
    checkButton,
    textChanged() {
      const request = stop();
      timer = setTimeout(() => inspect(request), TYPING_PAUSE_MS);
    },
    /** Leaves the panel alone, so that a full check's findings are still there after a game. */
    isPlayable: () => inspect(null),
  };
}
