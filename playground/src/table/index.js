// The table's state, and what each action does to it. Every question about the rules goes to the engine.
import { Deck } from "./cards.js";
import { createHost } from "./host.js";
import { createOtherTables } from "./other-tables.js";
import { createRulebook } from "./rulebook.js";
import { createScreen } from "./screen.js";
import { createSetup, FIRST_CHOICES, PAUSES } from "./setup.js";
import { keep, keepNextDeal, recall, recallNextDeal, setAside } from "./storage.js";
import { cardKey } from "./zones.js";

const NO_OFFER = { marked: [], moves: [], plain: [], takes_cards: false, in_order: false, refusal: null };

export function mountTable(element, { call, onEdit }) {
  const host = createHost(call);
  const otherTables = createOtherTables((stored) => attempt(() => turnTo(stored)));
  const screen = createScreen(otherTables.element);
  const rulebook = createRulebook();
  const selection = new Map(); // from a card's place to its text
  const opened = new Set();
  const tabStops = new Map();
  let scene, deck, offer, hinted, title, toldAt;
  let choices = FIRST_CHOICES;
  let nextDeal = recallNextDeal();
  let queue = Promise.resolve();
  let waiting = 0;

  const draw = () => screen.draw({ scene, deck, offer, selection, opened, tabStops, hinted, actions });

  function tell(text, tone = "refusal") {
    screen.tell(text, deck, tone);
    if (text) screen.reveal();
  }

  /** Tasks run in order, so none sees a table that another has half changed. */
  function enqueue(task) {
    screen.root.setAttribute("aria-busy", ++waiting > 0);
    const done = queue.then(task).finally(() => screen.root.setAttribute("aria-busy", --waiting > 0));
    queue = done.catch(() => {});
    return done;
  }
  const attempt = (task) => enqueue(task).catch((error) => tell(error.message));

  /** A task is dropped if the table has moved on from the scene that was `seen` before its turn comes. */
  const onScene = (seen, task) => attempt(() => scene === seen && task());
  const onThisScene = (task) => (...args) => onScene(scene, () => task(...args));

  const show = async (action, argument) => present(await host[action](argument), action);

  function present(next, cause) {
    if (JSON.stringify(next.pack) !== JSON.stringify(scene?.pack)) deck = new Deck(next.pack);
    const isQuiet = ["play", "advance"].includes(cause) && next.log.length === scene.log.length;
    if (!isQuiet) toldAt = performance.now();
    const wasPausing = scene?.pausing;
    scene = next;
    offer = scene.offer ?? NO_OFFER;
    choices = scene.choices ?? choices;
    hinted = null;
    selection.clear();
    draw();
    if (cause !== "advance" || wasPausing) tell(scene.review?.fault ?? "");
    if (scene.stored) store();
    if (!scene.review && !scene.result && !scene.deciding && !scene.pausing) onScene(scene, playOn);
    else if (cause !== "undo") screen.reveal(); // Undo stays in sight, to be pressed again.
  }

  /** The machine thinks while the last move is being read. Only a move that is told waits for the pause to end. */
  async function playOn() {
    const seen = scene;
    const next = await host.advance();
    if (next.log.length === scene.log.length) return present(next, "advance");
    const pause = PAUSES[choices.pace] ?? PAUSES.steady;
    setTimeout(() => onScene(seen, () => present(next, "advance")), toldAt + pause - performance.now());
  }

  function store() {
    title = `${scene.title}, ${scene.seats.length} players, round ${scene.round}`;
    if (!keep(scene.stored, title)) tell("This browser cannot store the game, so a reload will lose it.", "advice");
    otherTables.draw();
  }

  async function turnTo(stored) {
    setAside(title);
    opened.clear();
    await show("resume", stored);
    screen.focus();
  }

  async function reselect() {
    offer = await host.select([...selection.values()]);
    draw();
    // While more cards could complete a move, the selection is not wrong yet.
    tell(offer.refusal && !offer.marked.length ? offer.refusal : "");
    screen.reveal();
  }

  async function deal(chosen, close) {
    opened.clear();
    await show("start", chosen);
    keepNextDeal((nextDeal = null));
    close?.();
    screen.focus();
  }

  async function edit(chosen, close) {
    const text = await host.ruleFile(chosen);
    keepNextDeal((nextDeal = chosen));
    close?.();
    onEdit(text);
  }

  const actions = {
    toggle: onThisScene((key, card) => {
      if (!scene.deciding && !scene.pausing) return;
      if (!selection.delete(key)) selection.set(key, card);
      return reselect();
    }),
    clear: onThisScene(() => {
      selection.clear();
      return reselect();
    }),
    hint: onThisScene(async () => {
      const move = await host.hint();
      const zones = [...[...scene.seats, ...scene.teams].flatMap((each) => each.zones), ...scene.shared];
      selection.clear();
      for (const [key, card] of move.cards) {
        const zone = zones.find((each) => each.key === key);
        const index = zone.cards.findIndex((each, at) => each?.name === card && !selection.has(cardKey(zone, at)));
        selection.set(cardKey(zone, index), card);
      }
      hinted = move.text;
      await reselect();
      tell(`Hint: ${move.label}.`, "advice");
    }),
    explain: onThisScene(() => (offer.refusal ? tell(offer.refusal) : tell("Click a marked card to pick it.", "advice"))),
    play: onThisScene((move) => show("play", move.text)),
    goOn: onThisScene(() => show("advance")),
    nextRound: onThisScene(() => show("nextRound")),
    undo: () => attempt(() => scene.can_undo && show("undo")),
    step: onThisScene((step) => show("showStep", step)),
    leaveReview: () => attempt(() => show("current")),
    showRulebook: () => rulebook.open(() => enqueue(() => host.rulebook(Boolean(scene.review)))),
    choose: () => setup.open(choices),
    edit: () => attempt(() => edit(choices)),
    spread(key) {
      if (!opened.delete(key)) opened.add(key);
      draw();
    },
  };

  const setup = createSetup({ offers: host.form, deal: (...args) => enqueue(() => deal(...args)), edit });
  screen.root.addEventListener("keydown", (event) => event.key === "Escape" && selection.size > 0 && actions.clear());
  element.replaceChildren(screen.root, setup.dialog, rulebook.dialog);

  attempt(async () => {
    const stored = recall();
    const begin = () => show("start", FIRST_CHOICES);
    if (stored === null) return begin();
    try {
      await show("resume", stored);
    } catch (error) {
      await begin();
      tell(`Your saved game could not be opened, so this is a new one. ${error.message}`);
    }
  });

  return {
    focus: () => (setup.dialog.open ? setup : screen).focus(),
    // A failed deal is left to the editor, since the table still holds the earlier game.
    playText: (text) => enqueue(() => deal({ ...(nextDeal ?? choices), game: "", text, use: [], options: {} })),
    openSave: (text) => attempt(() => show("openSave", text).then(screen.focus)),
  };
}
