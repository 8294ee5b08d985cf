/**
 * @param {string} name
 * @param {string} [fallback]
 */
function text(name, fallback) {
  const value = process.env[name] || fallback;
  if (value === undefined) throw new Error(`Set ${name}.`);
  return value;
}

/**
 * @param {string} name
 * @param {number} fallback
 * @param {number} most
 */
function number(name, fallback, most) {
  const value = Number(text(name, `${fallback}`));
  if (!Number.isInteger(value) || value < 1 || value > most) throw new Error(`${name} must be 1 to ${most}.`);
  return value;
}

const port = number('SITE_PORT', 8080, 65_535);

export const settings = {
  port,
  origin: new URL(text('SITE_URL', `http://127.0.0.1:${port}`)).origin,
  database: text('SITE_DATABASE', 'site.sqlite'),
  gameUrl: text('GAME_URL').replace(/\/$/, ''),
  ticketSecret: new TextEncoder().encode(text('TICKET_SECRET')),
  audience: text('TICKET_AUDIENCE', ''),
  adminToken: text('ADMIN_TOKEN'),
  betSeconds: number('BET_SECONDS', 300, 3600),
  pollMs: number('POLL_MS', 500, 60_000),
};
