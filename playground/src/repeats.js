// One gesture is one press. The rest of a double click, a double tap or a held Enter would repeat the action, or land
// on whatever has taken the button's place. A button marked `data-repeats` takes every press.

const NEAR_PX = 24;
const DOUBLE_TAP_MS = 350;
const BURST_MS = 500;

// A redrawn button is a new element with the same key.
const nameOf = (element) => element.dataset.key ?? element;

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function ignoreRepeats() {
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  let pressed = null; // the last click that a button took
  let isTouch = false;
  let isRepeat = false;
  let heldOn = null;

  function repeats({ clientX, clientY, timeStamp, detail }) {
    if (!pressed || Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > NEAR_PX) return false;
    const gap = timeStamp - pressed.timeStamp;
    // Not every browser counts taps. Clicking that goes on beyond a burst is meant.
    return isTouch ? gap < DOUBLE_TAP_MS : detail === 2 || (detail > 2 && gap < BURST_MS);
  }

  listen("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"));
  // Menus open and the focus moves on the way down, before any click.
  listen("mousedown", (event) => (isRepeat = repeats(event)) && swallow(event));
  listen("click", (event) => {
    if (event.detail === 0) return; // from a key
    if (isRepeat) return swallow(event);
    pressed = event.target.closest("button:not([data-repeats])") && event;
  });
  listen("keydown", (event) => {
    if (event.key !== "Enter") return;
    const { target, repeat, ctrlKey, metaKey } = event;
    if (!repeat) heldOn = nameOf(target);
    else if (nameOf(target) !== heldOn || ctrlKey || metaKey || !target.closest("[contenteditable], [data-repeats]")) swallow(event);
  });
}
