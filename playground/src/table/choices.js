// From the form's choices to the engine's parameters. Choices name a bundled `game`, or have the `text` of a rule file.

const OWN_FILE = "rules.shed"; // It is the prefix of a house rule's options in stored choices.
const MOST_FORMS_KEPT = 64;

export function createChoices(call) {
  const forms = new Map();
  let catalogue;

  async function rulesOf({ game, text, use, options }) {
    if (!text) return { game, use, options };
    const own = { text, name: OWN_FILE };
    const host = await call("editing.host", { text });
    return host ? { game: host, use: [own, ...use], options } : { game: own, use, options };
  }

  /** If the rules fail because of the choices, the error says which to change. */
  async function advised(choices, dealing, attempt) {
    try {
      return await attempt(await rulesOf(choices));
    } catch (error) {
      if (error.diagnostics?.length) error.message = (await call("form.advice", { choices, dealing })) ?? error.message;
      throw error;
    }
  }

  /** Trying every house rule on a game takes a while, so the answers are kept. */
  async function houseRules({ game, use }) {
    const key = JSON.stringify([game, use]);
    if (forms.size >= MOST_FORMS_KEPT) forms.clear();
    if (!forms.has(key)) forms.set(key, await call("house_rules", { game, use }));
    return forms.get(key);
  }

  return {
    /** Rejects unless they load. */
    verify: async (choices) => void (await call("schema", await rulesOf(choices))),

    /** What can be chosen next. */
    form: (choices) =>
      advised(choices, false, async (rules) => {
        const { about, players, options } = await call("schema", rules);
        const { games, levels } = (catalogue ??= await call("catalogue"));
        const isOffered = ({ name, in_force }) => !in_force || choices.use.includes(name);
        return { games, levels, about, players, options, house_rules: (await houseRules(rules)).filter(isOffered) };
      }),

    /** A new table, for the nearest number of players that the rules allow. */
    deal: (choices) =>
      advised(choices, true, async (rules) => {
        const allowed = (await call("schema", rules)).players;
        const players = Math.min(Math.max(choices.players, allowed[0]), allowed.at(-1));
        return { players, ...(await call("new_game", { ...rules, players, seed: choices.seed || null })) };
      }),

    ruleFile: (choices) => call("form.rule_file", { choices }),
  };
}
