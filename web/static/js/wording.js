/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {number} spanMs */
export function clock(spanMs) {
  const seconds = Math.max(0, Math.floor(spanMs / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {number} milli */
export function multiplier(milli) {
  return `×${milli / 1000}`;
}

/** @param {number} timeMs */
export function moment(timeMs) {
  return new Date(timeMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** @param {string} text */
export function capitalised(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}`;
}

/** @param {string} text */
export function sentence(text) {
  return `${capitalised(text)}${text.endsWith('.') ? '' : '.'}`;
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** Stands for the mode of a game that has none. */
export const SOLO = 'solo';

/** @type {Record<string, {title: string, blurb: string, aim: string}>} */
const MODES = {
  solo: { title: 'Solo', blurb: 'Just you. Monsters move only when you do.', aim: '' },
  race: { title: 'Race', blurb: 'One dungeon for all. The first one out wins.', aim: 'Be the first one out' },
  survival: {
    title: 'Survival',
    blurb: 'No way out, and ever more hunters. Outlast the rest.',
    aim: 'Be the last one left',
  },
  score: {
    title: 'Score',
    blurb: 'Loot and depth count, but only if you get out.',
    aim: 'Get out with the most',
  },
  coop: {
    title: 'Co-op',
    blurb: 'Share your sight. All get out, or nobody wins.',
    aim: 'Get everyone out',
  },
};

/** @param {string} mode One of a newer server goes by its name. */
export function wordsFor(mode) {
  return Object.hasOwn(MODES, mode) ? MODES[mode] : { title: mode, blurb: '', aim: '' };
}

/** @param {number} place From 1 to 8. */
export function ordinal(place) {
  return `${place}${['st', 'nd', 'rd'][place - 1] ?? 'th'}`;
}
