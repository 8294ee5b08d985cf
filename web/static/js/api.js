import { Api } from './library.js';
import { PREFIX, pathOfPage } from './site.js';
import { SOLO } from './wording.js';

/** The server that this page came from. */
export function ownServer() {
  return new Api(location.origin + PREFIX);
}

/**
 * Throws an error that a person can read.
 * @template Answer
 * @param {string} path As the server knows it.
 * @returns {Promise<Answer>}
 */
export function fetchJson(path) {
  return ownServer().json(path);
}

/** @param {string} gameId */
export function replayAddress(gameId) {
  return `${PREFIX}/verify/${encodeURIComponent(gameId)}`;
}

/** @param {string} gameId */
export function watchAddress(gameId) {
  return `${PREFIX}/watch/${encodeURIComponent(gameId)}`;
}

/** @param {string} playerId */
export function playerAddress(playerId) {
  return `${PREFIX}/players/${encodeURIComponent(playerId)}`;
}

/** @param {import('./library.js').Rules} rules */
export function boardAddress({ generator, mode = SOLO }) {
  return `${PREFIX}/leaderboards?${new URLSearchParams({ dungeon: generator, mode })}`;
}

/** The game that a page such as `/verify/GAME_ID` is about. */
export function gameIdOfPage() {
  return decodeURIComponent(pathOfPage().split('/')[2]);
}
