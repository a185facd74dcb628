// The form for a new game, built from what the rules declare.
import { capitalised, fill, h, keepingFocus } from "./dom.js";

export const PAUSES = { steady: 900, quick: 100 };
export const FIRST_CHOICES = {
  game: "ill-be-back", text: "", use: [], options: {}, players: 3, level: "normal", pace: "steady", seed: "",
};

const spoken = (name) => capitalised(name.split(".").at(-1).replace(/[_-]/g, " "));

function field(label, control, about) {
  const words = h("span", {}, h("b", {}, label), about && h("small", {}, about));
  return control.type === "checkbox" ? h("label", { class: "tick" }, control, words) : h("label", { class: "field" }, words, control);
}

function menu(name, entries, value, change) {
  const options = entries.map(([each, label]) => h("option", { value: each, selected: each === value }, label));
  return h("select", { name, "data-key": name, onchange: ({ target }) => change(target.value) }, options);
}

function tick(name, checked, change) {
  return h("input", { type: "checkbox", name, "data-key": name, checked, onchange: ({ target }) => change(target.checked) });
}

function optionField(option, options) {
  const { name, kind, minimum: min, maximum: max } = option;
  const value = Object.hasOwn(options, name) ? options[name] : option.value;
  const set = (chosen) => (options[name] = chosen);
  const number = { type: "number", name, "data-key": name, required: true, min, max, value };
  const items = Array.isArray(value) ? value.join(", ") : String(value).slice(1, -1);
  const list = { type: "text", name, "data-key": name, value: items, placeholder: "None", autocomplete: "off" };
  const control =
    kind === "flag" ? tick(name, value, set)
    : kind === "choice" ? menu(name, option.choices.map((each) => [each, each]), value, set)
    : kind === "list" ? h("input", { ...list, oninput: ({ target }) => set(`[${target.value.replace(/[[\]]/g, "")}]`) })
    : h("input", { ...number, onchange: ({ target }) => target.validity.valid && set(target.valueAsNumber) });
  const example = (option.choices.length ? option.choices : [min ?? 1, max ?? 2]).slice(0, 2).join(", ");
  return field(spoken(name), control, kind === "list" ? `${option.description} A list, such as ${example}.` : option.description);
}

/** `offers` says what can be chosen next. `deal` and `edit` take the choices and a function that closes the form, or reject with the reason. */
export function createSetup({ offers, deal, edit }) {
  const fields = h("div", { class: "setup-fields" });
  const problem = h("p", { class: "problem", role: "alert" });
  const form = h(
    "form",
    { onsubmit: (event) => (event.preventDefault(), finish(deal)) },
    h("h2", {}, "New game"),
    fields,
    problem,
    h(
      "footer",
      {},
      h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      h("button", { type: "button", onclick: () => form.reportValidity() && finish(edit) }, "Edit rules"),
      h("button", { type: "submit", class: "primary" }, "Deal"),
    ),
  );
  const dialog = h("dialog", { class: "sheet setup", "aria-label": "New game" }, form);
  let choices, offered, ownText;
  let changes = Promise.resolve();

  function finish(action) {
    changes = changes
      .then(() => dialog.open && action(structuredClone(choices), () => dialog.close()))
      .catch((error) => void (problem.textContent = error.message));
  }

  /** Changes wait their turn, as each one alters what the next may be. One that the rules refuse is undone. */
  function change(difference) {
    changes = changes.then(async () => {
      form.setAttribute("aria-busy", true);
      const different = difference();
      try {
        // Options are left out, since they do not alter the form and a bad one is reported at the deal.
        offered = await offers({ ...choices, ...different, options: {} });
        choices = { ...choices, ...different };
        const known = ([name]) => offered.options.some((option) => option.name === name);
        choices.options = Object.fromEntries(Object.entries(choices.options).filter(known));
        choices.players = Math.min(Math.max(choices.players, offered.players[0]), offered.players.at(-1));
        problem.textContent = "";
      } catch (error) {
        problem.textContent = error.message;
      }
      if (offered) keepingFocus(form, draw);
      form.setAttribute("aria-busy", false);
    });
  }

  function houseRule({ name, about }) {
    const toggle = (on) => change(() => ({ use: [...choices.use.filter((each) => each !== name), ...(on ? [name] : [])] }));
    const used = choices.use.includes(name);
    const own = offered.options.filter((option) => used && option.name.startsWith(`${name}.`));
    const options = own.map((option) => optionField(option, choices.options));
    return h("div", { class: "house-rule" }, field(spoken(name), tick(name, used, toggle), about), options);
  }

  function draw() {
    const games = [...(ownText ? [["", "My rule file"]] : []), ...offered.games.map(({ name, title }) => [name, title])];
    const pickGame = (game) => change(() => ({ game, text: game ? "" : ownText, use: [], options: {} }));
    const plain = (name, values, read = String) =>
      menu(name, values.map((each) => [each, capitalised(String(each))]), choices[name], (value) => (choices[name] = read(value)));
    const seed = { type: "text", name: "seed", "data-key": "seed", value: choices.seed, placeholder: "Random" };
    const general = offered.options.filter(({ name }) => !choices.use.some((rule) => name.startsWith(`${rule}.`)));
    const group = (title, rows) => rows.length > 0 && h("fieldset", {}, h("legend", {}, title), rows);
    fill(
      fields,
      field("Game", menu("game", games, choices.game, pickGame), offered.about),
      field("Players", plain("players", offered.players, Number)),
      field("Machine's level", plain("level", offered.levels)),
      field("Machine's pace", plain("pace", Object.keys(PAUSES))),
      field("Seed", h("input", { ...seed, oninput: ({ target }) => (choices.seed = target.value) }), "The same seed gives the same deal."),
      group("Options", general.map((option) => optionField(option, choices.options))),
      group("House rules", offered.house_rules.map(houseRule)),
    );
  }

  function open(current) {
    choices = structuredClone(current);
    ownText = current.text || ownText;
    offered = null;
    fill(fields, h("p", {}, "Reading the rules…"));
    dialog.showModal();
    change(() => ({}));
    changes = changes.then(focus);
  }

  const focus = () => form.querySelector("select, button").focus();

  return { dialog, open, focus };
}
