// The lists that the server sends. docs/leaderboards.md and docs/matches.md describe them.

/** @typedef {{playerId: string, name: string | null}} Player */
/** @typedef {{generator: string, mode: string | null}} Kind A solo game has no mode. */
/** @typedef {{next: string, more: boolean}} Paging */
/** @typedef {{generators: string[], modes: Record<string, string[]>}} Offered */

/**
 * @typedef {import('../library.js').Rules & {
 *   monsterSpeedMilli: number,
 *   width?: number,
 *   height?: number,
 *   tickMs?: number,
 * }} Rules
 */

/** @typedef {Kind & {id: string, games: number, current: boolean, rules: Rules}} RuleSet */
/** @typedef {Player & {place: number, value: number, endedAt: number, replay: string}} Standing */

/**
 * @typedef {Kind & {
 *   ruleSet: string,
 *   seats: number,
 *   startedAt: number,
 *   endedAt: number,
 *   outcome: string,
 *   rank: number | null,
 *   depth: number,
 *   treasure: boolean,
 *   score: number,
 *   multiplierMilli: number,
 *   replay: string,
 * }} PastGame
 */

/**
 * @typedef {Kind & {
 *   gameId: string,
 *   maxDepth: number,
 *   startedAt: number,
 *   spectators: number,
 *   players: Player[],
 * }} LiveGame
 */

export {};
