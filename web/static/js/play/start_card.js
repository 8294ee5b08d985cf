import { generatorNamed, modeNamed } from '../catalog.js';
import { onChoice, showChoices } from '../choices.js';
import { byId, make, setText } from '../dom.js';
import { randomSeed } from '../library.js';
import { recall, remember } from '../memory.js';
import { dealOf, prizesAfter } from '../payout_words.js';
import { rises } from '../payouts.js';
import { SOLO, clock, counted, money } from '../wording.js';
import { askForTicket } from './betting.js';
import { client } from './client.js';
import { openDialog } from './dialogs.js';
import { holdToLimits } from './fields.js';
import { playAlone, seekMatch } from './seeking.js';

/** @import {Rules} from '../library.js' */

/** @type {Record<string, string[]> | undefined} The generators on offer, alone and in each mode. */
let onOffer;
/** @type {Rules | undefined} Of the latest solo offer. */
let offeredRules;

/** What the bet leaves of the player's last choices, as far as this server has them. */
function choice() {
  const { bet } = client;
  const remembered = recall('mode') ?? SOLO;
  const free = !onOffer || Object.hasOwn(onOffer, remembered) ? remembered : SOLO;
  const mode = bet ? (bet.mode ?? SOLO) : free;
  const generators = bet?.generator ? [bet.generator] : (onOffer?.[mode] ?? []);
  return {
    mode,
    generators,
    generator: generators.find((name) => name === recall('generator')) ?? generators.at(0),
  };
}

function showDeal() {
  const { mode } = choice();
  setText('deal', offeredRules ? dealOf(offeredRules, mode === SOLO ? undefined : modeNamed(mode)) : '');
}

function showChoice() {
  const { mode, generators, generator = '' } = choice();
  const modes = Object.keys(onOffer ?? {});
  byId('mode-choice').hidden = modes.length < 2 || client.bet !== undefined;
  showChoices(byId('modes'), modes, mode, (each) => [modeNamed(each).title]);
  setText('mode-blurb', modeNamed(mode).blurb);
  byId('generator-choice').hidden = generators.length < 2;
  showChoices(byId('generators'), generators, generator, (each) => [generatorNamed(each).title]);
  setText('generator-blurb', generatorNamed(generator).blurb);
  showDeal();

  byId('start').classList.toggle('for-match', mode !== SOLO);
  // A match draws its own seed, and a fault in the hidden field would stop the form.
  byId('seed', HTMLInputElement).disabled = mode !== SOLO;
  // On a phone the button stays in sight, and the line above it may not.
  const stake = client.bet ? ` for ${money(client.bet.amount, client.bet)}` : '';
  setText('play-label', (mode === SOLO ? 'Play' : 'Find a match') + stake);
  const wanted = client.bet?.generator ?? recall('generator');
  if (onOffer) client.preview(onOffer[SOLO].find((name) => name === wanted));
}

export function prepareStartCard() {
  const seed = byId('seed', HTMLInputElement);
  holdToLimits(seed);
  seed.addEventListener('invalid', () => (byId('options', HTMLDetailsElement).open = true));
  onChoice(byId('modes'), (mode) => {
    remember('mode', mode);
    showChoice();
  });
  onChoice(byId('generators'), (generator) => {
    remember('generator', generator);
    showChoice();
  });
  byId('start-form').addEventListener('submit', (event) => {
    event.preventDefault();
    const { mode, generator } = choice();
    const seats = Number(byId('seats', HTMLSelectElement).value);
    const room = event.submitter === byId('open-room') ? { room: randomSeed(), seats, hold: true } : {};
    if (mode === SOLO) playAlone({ seed: seed.value });
    else void seekMatch({ type: 'match_join', mode, generator, ...room });
    // Also if no game comes of it: a server that has seen a seed could choose the next map.
    seed.value = '';
  });
  byId('ask-for-ticket').onclick = () => {
    const { mode, generator } = choice();
    askForTicket({ mode: mode === SOLO ? undefined : mode, generator });
  };
  client.on('bet', showChoice);
  client.on('game', () => remember('hasPlayed', 'yes'));
  client.on('state', (state) => state.name === 'offered' && showOffer(state.offer, state.seed));
  client.on('connection', ({ name }) => {
    if (name !== 'online' || !client.welcome) return;
    onOffer = { [SOLO]: client.welcome.generators, ...client.welcome.modes };
    showChoice();
  });
  showChoice();
}

export function openStartCard() {
  byId('primer').hidden = recall('hasPlayed') !== undefined;
  openDialog('start');
}

/**
 * @param {import('../library.js').Offer} offer
 * @param {string} drawnSeed
 */
function showOffer({ body: { rules, commitment } }, drawnSeed) {
  offeredRules = rules;
  showDeal();
  const prizes = rises(rules)
    ? `At ${clock(rules.blockTimeMs)}: ${prizesAfter(rules, rules.blockTimeMs)}`
    : prizesAfter(rules);
  byId('terms').replaceChildren(
    ...[counted(rules.maxDepth, 'level'), prizes].map((term) => make('li', {}, term)),
  );
  setText('commitment', commitment);
  byId('seed', HTMLInputElement).placeholder = drawnSeed;
}
