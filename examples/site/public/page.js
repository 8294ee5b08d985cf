// Frames the game, and passes it tickets. The balance comes from the site alone, never from the frame.

/** @typedef {{id: string, amount: string, state: string, gameId: string | null, paid: string | null}} Bet */

const REFRESH_MS = 1000;

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
/** @type {HTMLIFrameElement} */
const frame = byId('game');
let gameUrl = '';
let shown = '';
/** @type {string | undefined} */
let betInPlay;

/**
 * @param {string} path
 * @param {object} [body] With one, it is a POST.
 */
async function ask(path, body) {
  const response = await fetch(path, body && { method: 'POST', body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

/** @param {object} message Only a page of the game server's origin gets it. */
function tellGame(message) {
  frame.contentWindow?.postMessage(message, new URL(gameUrl).origin);
}

/** @param {Bet} bet */
function rowOf({ amount, state, gameId, paid }) {
  const ending = document.createElement(state === 'settled' ? 'a' : 'span');
  ending.textContent = state === 'open' ? 'open' : state === 'settled' ? `paid ${paid}` : 'refunded';
  if (state === 'settled') Object.assign(ending, { href: `${gameUrl}/verify/${gameId}`, target: '_blank' });
  const row = document.createElement('li');
  row.append(`Stake ${amount} `, ending);
  return row;
}

async function refresh() {
  const answer = await ask('/api/account');
  /** @type {{account?: {name: string, balance: string}, currency: string, bets?: Bet[]}} */
  const { account, currency, bets = [] } = answer;
  byId('take-back').hidden = !bets.some(({ id, state }) => state === 'open' && id !== betInPlay);
  if (JSON.stringify(answer) === shown) return;
  if (account && !gameUrl) {
    const entry = await ask('/api/ticket', {});
    gameUrl = entry.gameUrl;
    frame.src = `${gameUrl}/#ticket=${entry.ticket}`;
  }
  shown = JSON.stringify(answer);
  byId('sign-up').hidden = Boolean(account);
  byId('account').hidden = byId('hall').hidden = !account;
  if (!account) return;
  byId('name').textContent = account.name;
  byId('balance').textContent = `${BigInt(account.balance).toLocaleString('en')} ${currency}`;
  byId('bets').replaceChildren(...bets.map(rowOf));
}

/** @param {() => Promise<unknown>} action */
async function attempt(action) {
  byId('message').textContent = '';
  try {
    await action();
    await refresh();
  } catch (error) {
    byId('message').textContent = /** @type {Error} */ (error).message;
  }
}

/** @param {{mode?: string, generator?: string}} terms The stake is always the one in this page's own field. */
async function bet({ mode, generator }) {
  byId('bet').disabled = true;
  try {
    const { ticket } = await ask('/api/bet', { amount: byId('stake').value, mode, generator });
    tellGame({ type: 'fairdelve:ticket', ticket });
    frame.focus();
  } catch (error) {
    tellGame({ type: 'fairdelve:no_ticket', message: /** @type {Error} */ (error).message });
    throw error;
  } finally {
    byId('bet').disabled = false;
  }
}

async function takeBack() {
  await ask('/api/cancel', {});
  // A ticket without a bet makes the game let go of the one that it holds.
  tellGame({ type: 'fairdelve:ticket', ticket: (await ask('/api/ticket', {})).ticket });
}

addEventListener('message', ({ source, origin, data }) => {
  if (source !== frame.contentWindow || origin !== new URL(gameUrl).origin) return;
  if (data?.type === 'fairdelve:ready') byId('bet').disabled = false;
  if (data?.type === 'fairdelve:game_start') betInPlay = data.bet?.id;
  if (data?.type === 'fairdelve:ticket_request') void attempt(() => bet(data));
});
addEventListener('submit', (event) => event.preventDefault());
byId('sign-up').onsubmit = () => attempt(() => ask('/api/account', { name: byId('new-name').value.trim() }));
byId('betting').onsubmit = () => attempt(() => bet({}));
byId('take-back').onclick = () => attempt(takeBack);

void attempt(refresh);
// A failure here passes with the next try.
setInterval(() => gameUrl && !document.hidden && refresh().catch(() => undefined), REFRESH_MS);
