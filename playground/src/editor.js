// The Editor tab: its buttons, and how a text gets in and out.

import { openDrafts, titleOf } from "./editor-drafts.js";
import { button, make } from "./editor-elements.js";
import example from "./editor-example.shed";
import { createReport } from "./editor-report.js";
import { mountView } from "./editor-view.js";
import { holdsRules, linkTo, rulesIn } from "./share.js";

/** Returns `{open(text), focus()}`. `onOpen` asks for the tab to be shown. */
export function mountEditor(element, { call, onOpen, onPlay, onCounterexample }) {
  const notice = make("div", { className: "editor-notice", role: "status" });
  const box = make("div", { className: "editor-box" });
  const chooser = make("select", { ariaLabel: "Draft", onfocus: listDrafts, onchange: chooseDraft });
  const playButton = button("Play these rules", play, "primary");
  const view = mountView(box, { onChange, onPlay: play });
  const report = createReport(view, { call, onCounterexample: (save) => attempt(() => onCounterexample(save)) });
  const drafts = openDrafts(example, {
    onUnsaved: () => tell("This browser cannot keep your draft. Download it before you leave."),
    onChangedElsewhere() {
      showDraft();
      offerDisplaced();
    },
  });

  function tell(text, ...controls) {
    notice.replaceChildren(make("span", {}, text), ...controls.filter(Boolean), button("Close", dismiss));
  }

  function dismiss() {
    notice.replaceChildren();
  }

  function backTo(text) {
    return button("Back to my draft", () => (open(text), view.goTo(0)));
  }

  function offerDisplaced() {
    const text = drafts.displaced();
    if (text !== null) tell("Another tab changed this draft. Your text from before is kept as a separate draft.", backTo(text));
  }

  async function attempt(action) {
    try {
      await action();
    } catch (error) {
      onOpen();
      tell(error.message);
    }
  }

  function listDrafts() {
    const titles = [];
    const options = drafts.all().map(({ id, text }) => {
      const title = titleOf(text);
      titles.push(title);
      const namesakes = titles.filter((each) => each === title).length;
      return make("option", { value: id }, namesakes > 1 ? `${title} (${namesakes})` : title);
    });
    chooser.replaceChildren(...options);
    chooser.value = drafts.current().id;
  }

  function showDraft() {
    view.load(drafts.current().text);
    listDrafts();
    report.textChanged();
  }

  function chooseDraft() {
    open(drafts.all().find(({ id }) => id === chooser.value)?.text ?? view.text());
  }

  function onChange() {
    notice.replaceChildren();
    drafts.edit(view.text());
    listDrafts();
    report.textChanged();
  }

  /** With a `reason`, says why the text has changed, and offers the way back. */
  function open(text, reason = "") {
    notice.replaceChildren();
    const left = drafts.open(text);
    showDraft();
    onOpen();
    const isOwn = left && left.text !== example;
    const back = isOwn && backTo(left.text);
    if (reason) tell(isOwn ? `${reason} Your own draft is kept.` : reason, back);
  }

  async function play() {
    if (playButton.ariaBusy) return;
    const text = view.text();
    playButton.ariaBusy = "true";
    const playable = await report.isPlayable();
    playButton.ariaBusy = null;
    if (playable) attempt(() => onPlay(text));
    else tell("These rules cannot be played until their errors are mended.");
  }

  function download() {
    const name = titleOf(view.text()).toLowerCase().replaceAll("'", "").match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "rules";
    const href = URL.createObjectURL(new Blob([view.text()], { type: "application/octet-stream" }));
    make("a", { href, download: `${name}.shed` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async function share() {
    const value = await linkTo(view.text());
    const field = make("input", { type: "text", value, readOnly: true, ariaLabel: "Link to these rules" });
    const copied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
    tell(copied ? "Link copied." : "Copy this link.", field);
    field.focus();
    field.select();
  }

  async function openLink() {
    const fragment = location.hash;
    if (!holdsRules(fragment)) return;
    // Otherwise a reload would open the link again, in front of any edits.
    history.replaceState(history.state, "", location.pathname + location.search);
    open(await rulesIn(fragment), "These rules came from a link.");
  }

  const actions = [playButton, ...report.buttons, button("Share", () => attempt(share))];
  const startAgain = button("New", () => open(example, "This is the example."));
  const files = [make("label", {}, make("span", {}, "Draft"), chooser), startAgain, button("Download", download)];
  const bar = make("div", { className: "editor-bar" }, make("div", {}, ...actions), make("div", {}, ...files));
  element.prepend(bar, notice, box, report.element);
  showDraft();
  offerDisplaced();
  addEventListener("hashchange", () => attempt(openLink));
  attempt(openLink);

  return {
    focus: () => playButton.focus({ preventScroll: true }),
    open(text) {
      open(text, "These are the table's rules. Add your own under them.");
      view.goTo(text.length);
    },
  };
}
