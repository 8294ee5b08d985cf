import { beatsOf, castOf, itemsOf } from '../draw/cast.js';
import { colourOf } from '../draw/seats.js';
import { STEPS, TILE, tileIn } from '../library.js';

/** @import {Level} from '../library.js' */
/** @import {Point, Scene} from '../draw/scene.js' */
/** @typedef {{seat: number, areExitsClosed: boolean}} Viewpoint From which a match is seen. */

/** The run and the winning line differ in pattern as well as in colour. */
export const TRAILS = { run: { colour: '#5fd4e6d9' }, winning: { colour: '#ffd24a', dotted: true } };

const STEPS_BY_LETTER = new Map(Object.values(STEPS).map((step) => [step.letter, step]));

/**
 * @param {Level} level
 * @param {string} moves
 * @returns {Point[]}
 */
export function trailOf({ entrance: [x, y] }, moves) {
  const trail = [{ x, y }];
  for (const letter of moves) {
    const step = STEPS_BY_LETTER.get(letter) ?? STEPS.wait;
    if (step !== STEPS.wait) trail.push({ x: (x += step.x), y: (y += step.y) });
  }
  return trail;
}

/**
 * The level's tiles as a view would show them, less the rock that nobody could ever see.
 * @param {Level} level
 * @param {[number, number] | null} treasure
 * @param {boolean} areExitsClosed
 */
function tilesOf({ rows, entrance, exit, safeExits = [] }, treasure, areExitsClosed) {
  /** @type {Map<string, string>} */
  const marks = new Map([
    [`${treasure}`, TILE.treasure],
    [`${entrance}`, TILE.entrance],
    [`${exit}`, areExitsClosed ? TILE.closedExit : TILE.exit],
  ]);
  for (const place of safeExits) marks.set(`${place}`, areExitsClosed ? TILE.closedExit : TILE.safeExit);
  const shown = rows.map((row, y) =>
    [...row].map((tile, x) => {
      if (tile !== TILE.rock) return marks.get(`${x},${y}`) ?? tile;
      const around = rows
        .slice(Math.max(0, y - 1), y + 2)
        .map((near) => near.slice(Math.max(0, x - 1), x + 2));
      return /[^#]/.test(around.join('')) ? tile : TILE.unseen;
    }),
  );
  return (/** @type {number} */ x, /** @type {number} */ y) => shown[y]?.[x] ?? TILE.unseen;
}

/**
 * The box around what shows of a level.
 * @param {Level} level
 */
export function boundsOf({ rows }) {
  const dug = rows.flatMap((row, y) =>
    /[^#]/.test(row) ? [{ y, left: row.search(/[^#]/), right: row.search(/#*$/) }] : [],
  );
  const x = Math.min(...dug.map(({ left }) => left)) - 1;
  return { x, y: dug[0].y - 1, w: Math.max(...dug.map(({ right }) => right)) + 1 - x, h: dug.length + 2 };
}

/** @param {Level} level */
function looksOf({ theme, paint, heights, interior = [] }) {
  const pieces = new Map(interior.map(({ kind, at }) => [`${at}`, kind]));
  /** @type {Pick<Scene, 'theme' | 'paint' | 'heightAt' | 'pieceAt'>} */
  const looks = {
    theme,
    paint,
    heightAt: heights && ((x, y) => heights[y]?.[x] ?? 0),
    pieceAt: (x, y) => pieces.get(`${x},${y}`),
  };
  return looks;
}

/**
 * A level as it was dealt.
 * @param {Level} level
 * @param {boolean} isLastLevel
 * @returns {Scene}
 */
export function sceneOfLevel(level, isLastLevel, areExitsClosed = false) {
  return {
    place: '',
    bounds: boundsOf(level),
    tileAt: tilesOf(level, level.treasure, areExitsClosed),
    isLit: () => true,
    torch: { x: level.entrance[0], y: level.entrance[1] },
    actors: level.monsters.map(({ kind, at: [x, y] }) => ({ id: '', sprite: kind, x, y })),
    isLastLevel,
    ...looksOf(level),
    items: itemsOf(
      [...(level.loot ?? []), ...(level.meat ?? [])].map(({ at: [x, y], ...loot }) => ({ ...loot, x, y })),
    ),
    beats: [],
  };
}

/**
 * The seats that are in play on the level of the one that is followed.
 * @param {import('./track.js').Frame} frame
 * @param {number} followed
 */
function companyIn({ depth, seats = [] }, followed) {
  const rivals = seats
    .map((each, seat) => ({ ...each, seat }))
    .filter((each) => each.seat !== followed && each.depth === depth && each.outcome === null)
    .map(({ seat, x, y }) => ({ seat, x, y }));
  return { seat: followed, rivals, treasureSeat: seats.findIndex(({ treasure }) => treasure) };
}

/**
 * The whole level, lit where the player could see.
 * @param {Level} level
 * @param {import('./track.js').Frame} frame
 * @param {string} moves Those made on this level so far.
 * @param {Viewpoint} [viewpoint]
 * @returns {Scene}
 */
export function sceneOfFrame(level, frame, moves, viewpoint) {
  const { depth, maxDepth, player, monsters, view, world } = frame;
  return {
    place: `${depth}`,
    bounds: boundsOf(level),
    tileAt: tilesOf(level, world.treasure, viewpoint?.areExitsClosed ?? false),
    isLit: (x, y) => tileIn(view, x, y) !== TILE.unseen,
    torch: { x: player.x, y: player.y },
    actors: castOf(player, world.monsters, viewpoint && companyIn(frame, viewpoint.seat)),
    isLastLevel: depth === maxDepth,
    ...looksOf(level),
    items: itemsOf(world.loot),
    beats: beatsOf(monsters),
    trail: trailOf(level, moves),
    trailColour: viewpoint && colourOf(viewpoint.seat),
  };
}

/**
 * How a stage shows a whole level at once.
 * @param {(typeof TRAILS)[keyof typeof TRAILS]} trail
 */
export function wholeLevelLook(trail) {
  return { follows: false, shade: [118, 122, 168], trail };
}
