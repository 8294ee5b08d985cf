// Who is playing: their name, the way to another player, and the card for one whom the server turns away.

import { byId, make, setText } from '../dom.js';
import { nameOf } from '../people.js';
import { operatorsSite } from '../site.js';
import { forgetTicket, takeTicket } from './address.js';
import { client } from './client.js';
import { closeDialogs, openDialog } from './dialogs.js';
import { holdToLimits } from './fields.js';
import { isFramed } from './parent.js';

const nameFields = [...document.querySelectorAll('input.own-name')].filter(
  (field) => field instanceof HTMLInputElement,
);

/** @param {string} text It comes from the operator's site. */
function accountTag(text) {
  return make('bdi', { className: 'name' }, text);
}

function showPlayer() {
  const { player, accountId } = client;
  const who = () => (player?.isAccount ? accountTag(player.playerId) : 'a guest');
  byId('player').replaceChildren(player?.name ? nameOf(player) : player?.isAccount ? who() : 'Guest');
  byId('player').hidden = !player;
  for (const line of document.querySelectorAll('.playing-as'))
    line.replaceChildren(...(player ? ['Playing as ', who()] : []));

  const hasGuestsGame =
    player?.isAccount && client.openGames().some(({ isGuests, wasLeft }) => isGuests && !wasLeft);
  byId('to-guest').hidden = !hasGuestsGame;
  byId('to-account').hidden = !player || player.isAccount || !accountId;
  for (const label of document.querySelectorAll('.account-id'))
    label.replaceChildren(accountTag(accountId ?? ''));
}

/** @param {boolean} evenIfTyping */
function showName(evenIfTyping) {
  for (const field of nameFields) {
    if (field === document.activeElement && !evenIfTyping) continue;
    field.value = client.player?.name ?? '';
    field.setCustomValidity('');
  }
}

/** @param {HTMLInputElement} field */
function takeName(field) {
  if (!field.validity.valid || field.value === (client.player?.name ?? '')) return;
  client.rename(field.value);
  if (client.player) showName(true);
  showPlayer();
}

/** @param {import('../library.js').Refused} refusal */
function showRefusal({ code, message, takesGuests = code === 'bad_token' }) {
  const { player, accountId } = client;
  const isUnfinished = player && client.openGames().some(({ isOwn, wasLeft }) => isOwn && !wasLeft);
  const hasReferrer =
    document.referrer.startsWith('http') && new URL(document.referrer).origin !== location.origin;
  const way = isFramed ? '' : operatorsSite().url || (hasReferrer ? document.referrer : '');
  setText('refused-why', message);
  byId('refused-unfinished').hidden = !isUnfinished;
  byId('refused-site').hidden = !way;
  byId('refused-site', HTMLAnchorElement).href = way;
  byId('refused-account').hidden = !accountId || accountId === player?.playerId;
  byId('refused-guest').hidden = !takesGuests;
  byId('refused-retry').hidden = code.startsWith('bad_t');
  closeDialogs('start');
  openDialog('refused');
}

/** Connects, as the ticket's player if the address or the tab has one. */
export function signIn() {
  client.connect({ ticket: takeTicket() });
}

export function playAsGuest() {
  forgetTicket();
  client.connectAsGuest();
}

export function playAsAccount() {
  forgetTicket();
  client.connectAsAccount();
}

/** @param {() => void} onAnotherPlayer */
export function prepareIdentity(onAnotherPlayer) {
  let shownId = client.player?.playerId;
  for (const field of nameFields) {
    holdToLimits(field);
    field.addEventListener('change', () => takeName(field));
    // Before the form's own listener, so that a game starts under the new name.
    field.form?.addEventListener('submit', (event) => {
      event.preventDefault();
      takeName(field);
    });
  }
  client.on('ending', showPlayer);
  client.on('connection', (connection) => {
    const isAnother = shownId !== undefined && shownId !== client.player?.playerId;
    showPlayer();
    if (connection.name === 'refused') showRefusal(connection.refusal);
    if (connection.name !== 'online') return;
    closeDialogs('refused');
    showName(isAnother);
    shownId = client.player?.playerId;
    if (isAnother) onAnotherPlayer();
  });
  addEventListener('hashchange', ({ newURL }) => /[#&]ticket=/.test(newURL) && signIn());
}
