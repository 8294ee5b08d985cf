import { OpenGames } from '../open_games.js';
import { Players } from '../players.js';

/**
 * The first pages kept one token, one name and one game in play, whoever played. This files them under the token's
 * player. It deletes last, so it may be cut off at any point.
 * @param {import('./store.js').Store} store
 */
export function migrateNotes(store) {
  const token = store.recall('token');
  if (token === undefined) return;
  // A guest's token is `ID.TAG`, and one from a ticket is `ID~EXPIRY~SECRET.TAG`.
  const [playerId, expiry] = token.slice(0, token.lastIndexOf('.')).split('~');
  const players = new Players(store);
  players.admit(playerId, token, { isAccount: expiry !== undefined });
  const name = store.recall('name');
  if (name) players.update(playerId, { name, isNameNew: true });

  const games = new OpenGames(store);
  const liveGameId = store.recall('liveGameId');
  for (const gameId of store.recall('leftGameIds')?.split(' ') ?? [])
    games.put({ gameId, playerId, wasLeft: true });
  if (liveGameId) games.put({ gameId: liveGameId, playerId, seed: store.recall('liveSeed') });
  for (const key of ['liveGameId', 'liveSeed', 'leftGameIds', 'name', 'token'])
    store.remember(key, undefined);
}
