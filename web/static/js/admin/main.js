// The operator's console: signs in, follows the address, and keeps what shows up to date.

import { byId, setText } from '../dom.js';
import { causeOf } from '../library.js';
import { showNavigation } from '../navigation.js';
import { actionEvents, cancelBet, pause, reloadRules, resume } from './actions.js';
import { closeRecords, outdateRecords, showRecords, wanted } from './lookup.js';
import { showLiveGames, showStatus } from './overview.js';
import { addressOf } from './parts.js';
import { ask, rememberedToken, tokenEvents, useToken } from './requests.js';
import { showTotals } from './totals.js';

/** @import {Status} from './shapes.js' */

const REFRESH_MS = 3000;
const tokenField = byId('token', HTMLInputElement);
const searchField = byId('sought', HTMLInputElement);
let refreshesBegun = 0;
let timer = 0;

// The status goes first and alone, so that a token which has gone bad is sent only once.
async function refresh() {
  clearTimeout(timer);
  if (byId('console').hidden || document.hidden) return;
  const number = ++refreshesBegun;
  let trouble = '';
  try {
    /** @type {Status} */
    const status = await ask('status');
    if (number !== refreshesBegun) return;
    showStatus(status);
    await (wanted() ? showRecords() : Promise.all([showLiveGames(), showTotals()]));
  } catch (error) {
    trouble = `This page can’t be updated. ${causeOf(error)}`;
  }
  if (number !== refreshesBegun) return;
  setText('trouble', trouble);
  timer = setTimeout(refresh, REFRESH_MS);
}

function followAddress() {
  const target = wanted();
  closeRecords();
  byId('notice').replaceChildren();
  byId('overview').hidden = target !== undefined;
  byId('to-overview').hidden = !target;
  searchField.value = target?.id ?? '';
  scrollTo(0, 0);
  void refresh();
}

/** @param {string} why */
function showSignIn(why) {
  closeRecords();
  byId('question', HTMLDialogElement).close();
  byId('console').hidden = byId('sign-out').hidden = true;
  byId('sign-in').hidden = false;
  setText('sign-in-trouble', why);
  tokenField.focus();
}

/** @param {string} token */
async function signIn(token) {
  useToken(token);
  setText('sign-in-trouble', '');
  try {
    showStatus(await ask('status'));
  } catch (error) {
    return showSignIn(causeOf(error));
  }
  tokenField.value = '';
  byId('sign-in').hidden = true;
  byId('console').hidden = byId('sign-out').hidden = false;
  followAddress();
}

byId('sign-in').onsubmit = (event) => {
  event.preventDefault();
  const token = tokenField.value.trim();
  if (/^[!-~]+$/.test(token)) void signIn(token);
  else showSignIn('A token is ASCII, without spaces.');
};
byId('sign-out').onclick = () => {
  useToken('');
  location.reload(); // So that nothing which the token opened stays in the page.
};
byId('search').onsubmit = (event) => {
  event.preventDefault();
  const address = addressOf('find', searchField.value.trim());
  if (location.hash === address) followAddress();
  else location.hash = address;
};
byId('pause').onclick = pause;
byId('resume').onclick = resume;
byId('reload').onclick = reloadRules;
byId('cancel-bet').onclick = cancelBet;
byId('period').onchange = refresh;
actionEvents.addEventListener('done', () => {
  outdateRecords();
  void refresh();
});
tokenEvents.addEventListener('refused', () => showSignIn('The server no longer takes that token.'));
addEventListener('hashchange', followAddress);
document.addEventListener('visibilitychange', refresh);

showNavigation();
const remembered = rememberedToken();
if (remembered) void signIn(remembered);
else showSignIn('');
