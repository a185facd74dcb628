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

/** The manual opens in another tab, so that the findings stay. */
function linkToEntry(code) {
  const entry = JSON.parse(document.body.dataset.diagnosticEntries)[code];
  return entry ? make("a", { href: `../${entry}`, target: "_blank" }, code) : code;
}

export function findingItem(finding, { onGoTo, onCounterexample }) {
  const { severity, code, place, message, help, related, counterexample, trace } = finding;
  const heading = button(place.replace(/:$/, "") || "Show", () => onGoTo(finding.from), "editor-place");
  return make(
    "li",
    { className: `editor-finding is-${severity}` },
    make("div", {}, heading, make("small", {}, `${severity}: `, linkToEntry(code))),
    ...[message, help, ...related].filter(Boolean).map((line) => make("p", {}, ...prose(line))),
    counterexample && button("Show it on the table", () => onCounterexample(counterexample.save)),
    counterexample && folded("What happened", counterexample.story),
    folded("Trace", trace),
  );
}

function folded(label, lines, open = false) {
  return lines.length > 0 && make("details", { open }, make("summary", {}, label), make("pre", {}, lines.join("\n")));
}

export function situationItem({ title, story, example, near_miss: isNearMiss, trace }, onAdd) {
  const heading = isNearMiss ? `Near miss: ${title}` : title[0].toUpperCase() + title.slice(1);
  const add = button("Add as an example", () => {
    if (add.ariaDisabled) return;
    onAdd(example);
    Object.assign(add, { ariaDisabled: "true", textContent: "Added" });
  });
  return make(
    "li",
    { className: `editor-finding editor-situation${isNearMiss ? " is-warning" : ""}` },
    make("strong", {}, heading),
    make("p", {}, ...prose(story)),
    add,
    folded("Example", [example]),
    folded("Trace", trace),
  );
}

export const noteItem = (note) => make("li", { className: "editor-finding" }, make("p", {}, ...prose(note)));

export function traceItem({ title, from, trace }, onGoTo, open) {
  const heading = button(title, () => onGoTo(from), "editor-place");
  return make("li", { className: "editor-finding" }, heading, folded("Trace", trace, open));
}

/** Such as "1 error, 2 notes.", or nothing if there are no findings. */
export function tally(findings) {
  const counts = ["error", "warning", "note"].flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count ? `${count} ${severity}${count === 1 ? "" : "s"}` : [];
  });
  return counts.length ? `${counts.join(", ")}.` : "";
}
