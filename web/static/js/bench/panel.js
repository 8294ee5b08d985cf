import { byId, make, setText } from '../dom.js';
import { Field } from './field.js';

/** @import {Generator, Option, Query, Setup} from './routes.js' */

/** The choice of a generator, and the fields of all options. A field keeps its value while it doesn't show. */
export class Panel {
  /** @type {Map<string, Field>} */
  #fields = new Map();
  #common;
  #generators;
  #onChange;

  /**
   * @param {Setup} setup
   * @param {Partial<Query>} saved An earlier `wholeQuery`.
   * @param {() => void} onChange
   */
  constructor({ generator, generators, common, presets }, saved, onChange) {
    this.#common = common;
    this.#generators = generators;
    this.#onChange = onChange;
    for (const option of [...common, ...generators.flatMap(({ options }) => options)]) {
      const field = new Field(option, onChange);
      const chosen = saved[`option.${option.name}`];
      if (chosen !== undefined) field.choose(chosen);
      this.#fields.set(option.name, field);
    }
    byId('common-options').append(...this.#elementsOf(common));
    byId('generators').append(...generators.map((each) => this.#button(each.name, () => this.#choose(each))));
    byId('presets').append(...presets.map(({ name, values }) => this.#button(name, () => this.#set(values))));
    byId('reset').addEventListener('click', () => {
      for (const name of this.#shownNames) this.#fields.get(name)?.reset();
      onChange();
    });
    /** @type {(wanted?: string) => Generator | undefined} */
    const named = (wanted) => generators.find(({ name }) => name === wanted);
    this.generator = named(saved.generator) ?? named(generator) ?? generators[0];
    this.#choose(this.generator);
  }

  /** What shapes the levels of the chosen generator. */
  get query() {
    return this.#queryOf(this.#shownNames);
  }

  /** With the changes to the other generators too. */
  get wholeQuery() {
    return this.#queryOf([...this.#fields.keys()]);
  }

  /** @param {Query} values As the lab has worked them out: a chain brings its levels and its block time. */
  follow(values) {
    for (const [name, value] of Object.entries(values)) this.#fields.get(name)?.follow(value);
  }

  /** @param {string[]} names */
  markFaults(names) {
    this.#fields.forEach((field) => field.mark(names.includes(field.name)));
  }

  /**
   * @param {string[]} names
   * @returns {Generator | undefined} One that must be chosen before all of these fields show.
   */
  generatorHiding(names) {
    const hidden = names.filter((name) => !this.#shownNames.includes(name));
    return this.#generators.find(({ options }) => options.some(({ name }) => hidden.includes(name)));
  }

  get #shownNames() {
    return [...this.#common, ...this.generator.options].map(({ name }) => name);
  }

  /**
   * @param {string[]} names
   * @returns {Query}
   */
  #queryOf(names) {
    const changed = [...this.#fields.values()].filter(
      ({ name, isChosen }) => isChosen && names.includes(name),
    );
    const pairs = changed.map(({ name, value }) => [`option.${name}`, value]);
    return { generator: this.generator.name, ...Object.fromEntries(pairs) };
  }

  /** @param {Option[]} options */
  #elementsOf(options) {
    return options.flatMap(({ name }) => this.#fields.get(name)?.element ?? []);
  }

  /**
   * @param {string} text
   * @param {() => void} act
   */
  #button(text, act) {
    const onclick = () => {
      act();
      this.#onChange();
    };
    return make('button', { onclick }, text);
  }

  /** @param {Generator} generator */
  #choose(generator) {
    this.generator = generator;
    setText('own-title', `The ${generator.name} generator`);
    byId('own-options').replaceChildren(...this.#elementsOf(generator.options));
    byId('fields').scrollTop = 0;
    for (const button of byId('generators').children) {
      button.ariaPressed = `${button.textContent === generator.name}`;
    }
  }

  /**
   * Only the fields that show, so that Reset undoes all of it.
   * @param {Record<string, string>} values
   */
  #set(values) {
    for (const name of this.#shownNames) {
      if (name in values) this.#fields.get(name)?.choose(values[name]);
    }
  }
}
