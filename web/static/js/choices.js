import { make } from './dom.js';

/**
 * Fills a `.choices` with a radio button for each value.
 * @param {HTMLElement} group
 * @param {string[]} values
 * @param {string} chosen
 * @param {(value: string) => (Node | string)[]} [labelOf]
 */
export function showChoices(group, values, chosen, labelOf = (value) => [value]) {
  // Made only when they differ, since a new button would lose the focus.
  if (`${[...group.querySelectorAll('input')].map(({ value }) => value)}` !== `${values}`) {
    group.replaceChildren(
      ...values.map((value) =>
        make('label', {}, make('input', { type: 'radio', name: group.id, value }), ...labelOf(value)),
      ),
    );
  }
  for (const radio of group.querySelectorAll('input')) radio.checked = radio.value === chosen;
}

/**
 * @param {HTMLElement} group
 * @param {(value: string) => void} take
 */
export function onChoice(group, take) {
  group.addEventListener('change', ({ target }) => target instanceof HTMLInputElement && take(target.value));
}
