// A browser drops the focus on the page when its holder goes, and the keyboard must then start again from the top.

/** `recover()` is called to place the focus whenever the element that had it is removed or hidden. */
export function catchFocus(recover) {
  let holder = null;
  addEventListener("focusin", ({ target }) => (holder = target));
  // A click on bare page gives the focus up on purpose.
  addEventListener("click", () => document.activeElement === document.body && (holder = null), { capture: true });
  new MutationObserver(() => {
    if (holder && !holder.getClientRects().length) recover();
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });
}
