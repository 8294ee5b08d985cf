// The library without its own copy of the verifier, for a page that brings one.

export { Api } from './api.js';
export * from './archive.js';
export { betIn, payoutOf } from './bets.js';
export * from './checks.js';
export { Client, faultInText } from './client.js';
export { downloadFile } from './download.js';
export * from './errors.js';
export * from './game.js';
export { PinnedKey } from './keys.js';
export * from './known_map.js';
export { randomSeed } from './opening.js';
export { OwnGame } from './own_game.js';
export * from './shapes.js';
export * from './spectator.js';
export * from './statements.js';
export { BrowserStore } from './stores/browser_store.js';
export { SafeStore } from './stores/safe_store.js';
export * from './stores/store.js';
export * from './tiles.js';
export * from './verifier/verifier.js';

/** @typedef {import('./bets.js').HeldBet} HeldBet */
/** @typedef {import('./client.js').ClientOptions} ClientOptions */
/** @typedef {import('./session.js').Connection} Connection */
/** @typedef {import('./session.js').Player} Player */
/** @typedef {import('./table.js').State} State */
