// The editor's markup. Children that are strings become text nodes, never HTML.

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (label, onclick, className = "") => make("button", { type: "button", onclick, className }, label);

/** Messages put names between backticks. */
function prose(text) {
  return text.split(/`([^`]*)`/).map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
}

export function findingItem(finding, { onGoTo, onCounterexample }) {
  const { severity, code, place, message, help, related, counterexample } = finding;
  const heading = button(place.replace(/:$/, "") || "Show", () => onGoTo(finding.from), "editor-place");
  return make(
    "li",
    { className: `editor-finding is-${severity}` },
    make("div", {}, heading, make("small", {}, `${severity}: ${code}`)),
    ...[message, help, ...related].filter(Boolean).map((line) => make("p", {}, ...prose(line))),
    counterexample && button("Show it on the table", () => onCounterexample(counterexample.save)),
    counterexample &&
      make("details", {}, make("summary", {}, "What happened"), make("pre", {}, counterexample.story.join("\n"))),
  );
}

/** Such as "1 error, 2 notes.", or nothing if there are no findings. */
export function tally(findings) {
  const counts = ["error", "warning", "note"].flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count ? `${count} ${severity}${count === 1 ? "" : "s"}` : [];
  });
  return counts.length ? `${counts.join(", ")}.` : "";
}
