// The page as a host: it keeps one table to play at and one to review, and turns each action into a scene to draw.
import { worded } from "../own-words.js";
import { createChoices } from "./choices.js";

const YOU = 0;
const MOST_QUIET_MOVES = 20; // The visitor cannot act until they are made.
const INVALID_PARAMS = -32602;
const KINDS = { game: "string", text: "string", use: "array", options: "object", players: "number", level: "string", seed: "string" };

const kindOf = (value) => (Array.isArray(value) ? "array" : value === null ? "null" : typeof value);
const damaged = () => new Error("It is damaged.");

function parseStored(stored) {
  try {
    const { choices, save } = JSON.parse(stored);
    if (Object.entries(KINDS).every(([key, kind]) => kindOf(choices[key]) === kind)) return { choices, save };
  } catch {}
  throw damaged();
}

export function createHost(call) {
  const { form, ruleFile, deal, verify } = createChoices(call);
  const open = { sitting: null, review: null };
  const mine = () => ({ table: open.sitting.table, seat: YOU });

  /** The rules may fail while the first scene is made, and then the table that was in that `place` stays. */
  async function take(place, table, prepare, draw) {
    let unwanted = table;
    try {
      const { about, cards, ranks, suits } = await call("schema", { game: { table } });
      const next = { table, fixed: { about, pack: { cards, ranks, suits } }, ...(await prepare()) };
      const scene = await draw(next);
      [unwanted, open[place]] = [open[place]?.table, next];
      return scene;
    } finally {
      if (unwanted) await call("close", { table: unwanted });
    }
  }

  async function sceneOf({ table, fixed }, seat) {
    const [scene, log] = await Promise.all([call("scene", { table, seat }), call("log", { table, seat })]);
    return { ...scene, log, ...fixed };
  }

  async function seatScene(sitting = open.sitting) {
    const { table, choices } = sitting;
    const [scene, status, pausing, offer, save] = await Promise.all([
      sceneOf(sitting, YOU),
      call("status", { table }),
      call("has_new_chance", { table, seat: YOU }),
      call("offers", { table, seat: YOU }),
      call("save", { table }),
    ]);
    const deciding = status.waiting_for === YOU;
    // The machine's next move would clear a selection.
    if (!deciding && !pausing) Object.assign(offer, { marked: [], takes_cards: false });
    return { ...scene, deciding, pausing, offer, choices, stored: JSON.stringify({ choices, save }) };
  }

  async function stepScene(review, wanted) {
    const { table, last, note, fault } = review;
    const step = Math.min(Math.max(wanted, 0), last);
    await call("seek", { table, step });
    return { ...(await sceneOf(review, null)), review: { step, last, note, fault: step === last ? fault : "" } };
  }

  /** A stored game's seats are known only once it is open, so bots are seated afterwards. */
  async function seatsAt(table) {
    return (await call("configure", { table })).names.map((_, seat) => seat);
  }

  function sit(table, choices, first = () => {}) {
    const prepare = async () => {
      await first();
      const bots = (await seatsAt(table)).map((seat) => (seat === YOU ? null : { name: "search", level: choices.level }));
      await call("configure", { table, bots, skip_declines: true });
      return { choices };
    };
    return take("sitting", table, prepare, seatScene);
  }

  return {
    form,
    ruleFile,
    current: () => seatScene(),
    select: (cards) => call("offers", { ...mine(), cards }),
    hint: () => call("hint", mine()),
    play: (move) => call("play", { ...mine(), move }).then(() => seatScene()),
    undo: () => call("undo", mine()).then(() => seatScene()),
    rulebook: (reviewing) => call("rulebook", { game: { table: (reviewing ? open.review : open.sitting).table } }),
    showStep: (step) => stepScene(open.review, step),

    async start(choices) {
      const { table, players } = await deal(choices);
      return sit(table, { ...choices, players });
    },

    /** Carries on from the `stored` of an earlier scene. */
    async resume(stored) {
      const { choices, save } = parseStored(stored);
      try {
        await verify(choices);
        return await sit((await call("restore", { save })).table, choices);
      } catch (error) {
        throw error.code === INVALID_PARAMS ? damaged() : error;
      }
    },

    /** Plays on until there is something to tell, or the visitor must decide. */
    async advance() {
      const told = (await call("log", mine())).length;
      for (let count = 0; count < MOST_QUIET_MOVES; count++) {
        const { moves } = await call("advance", { table: open.sitting.table });
        if (!moves || (await call("log", mine())).length > told || (await call("has_new_chance", mine()))) break;
      }
      return seatScene();
    },

    async nextRound() {
      const { table } = await call("copy", { table: open.sitting.table });
      return sit(table, open.sitting.choices, () => call("next_round", { table }));
    },

    /** A save, to step through with every card showing. */
    async openSave(save) {
      const { table, last, note, fault } = await call("replay", { save, open_cards: true });
      const prepare = async () => {
        // Seats keep their numbers, since a counterexample's story goes by them.
        await call("configure", { table, names: (await seatsAt(table)).map((seat) => `Seat ${seat}`) });
        const told = fault && (await worded(call, fault));
        return { last, note: note ?? "", fault: told ? `The rules fail here. ${told}` : "" };
      };
      return take("review", table, prepare, (review) => stepScene(review, 0));
    },
  };
}
