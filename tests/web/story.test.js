import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useCatalog } from '../../web/static/js/catalog.js';
import { prizeOf } from '../../web/static/js/payouts.js';
import { storyOf } from '../../web/static/js/story.js';

globalThis.matchMedia = () => ({});
const { plainNameOf } = await import('../../web/static/js/people.js');

useCatalog({
  modes: [
    { name: 'race', title: 'Race', whyWon: 'First out.', whyLost: '' },
    { name: 'score', title: 'Score', whyWon: 'Best score.', whyLost: '', keepsScore: true },
  ],
  generators: [],
});

const FIXED = {
  generator: 'rooms',
  maxDepth: 1,
  escapeMultiplierMilli: 2000,
  treasureMultiplierMilli: 3000,
  blockTimeMs: 300_000,
  graceMs: 2000,
};

/** Each seat is its outcome and its multiplier, in the order of their ranks. */
function proofOf(rules, seats, wonBy) {
  const seatOf = ([outcome, multiplierMilli], at) => ({
    moves: 'UU',
    outcome,
    multiplierMilli,
    rank: at + 1,
  });
  return {
    offer: { body: { rules: { ...FIXED, ...rules } } },
    gameProof: { body: { startedAt: 0 } },
    result: { body: { endedAt: 9000, seats: seats.map(seatOf), wonBy } },
  };
}

test('a name that is drawn as nothing counts as none', () => {
  for (const name of [
    '\u2800',
    '\ufff9',
    '\u3164 \u200b',
    '\u0301',
    '\ufffc',
    '\u{1d159}',
    '\u{e0041}',
    '\ue000',
  ])
    assert.equal(plainNameOf({ playerId: 'ann', name }), 'Player ann', escape(name));
  for (const name of ['\u2801', '李', '🙂', '7', '_'])
    assert.equal(plainNameOf({ playerId: 'ann', name }), name);
});

test('the formula rounds the time and the multiplier down, between the start and the cap', () => {
  const rules = { ...FIXED, escapeMultiplierMilli: 1000, escapeRiseMilli: 400 };
  const prizes = [-5000, 799, 800, 300_000, 1_499_999, 9_000_000].map((ms) => prizeOf(rules, false, ms));
  assert.deepEqual(prizes, [1000, 1000, 1001, 1400, 2999, 3000]);
  assert.equal(prizeOf(rules, true, 300_000), 3000);
});

test('a proof from before the rise and the pot is told as it was paid', () => {
  const solo = storyOf(proofOf({}, [['escaped', 2000]]));
  assert.deepEqual([solo.prize, solo.isWon, solo.figures], ['×2', true, 'Rooms · 2 moves in 0:09']);
  const loser = ['caught', 0];
  const won = storyOf(proofOf({ mode: 'race' }, [['escaped', 3000], loser]), { seat: 0 });
  assert.deepEqual([won.headline, won.prize, won.why, won.pot], ['You won', '×3', 'First out.', undefined]);
  const lost = storyOf(proofOf({ mode: 'race' }, [loser, loser]), { seat: 0 });
  assert.deepEqual([lost.headline, lost.isWon, lost.pot], ['Nobody won', false, undefined]);
});

test('a pot is a win whatever the outcome, and is told with its reason', () => {
  for (const [mode, outcome, wonBy, why, way] of [
    ['race', 'timeout', 'depth', 'Time ran out.', 'by being the deepest at the end'],
    ['race', 'timeout', 'nearness', 'Time ran out.', 'by being the nearest to the exit at the end'],
    ['race', 'caught', 'survival', 'Nobody was left in play.', 'by staying in play the longest'],
    ['score', 'extracted', 'points', 'Best score.', 'with the highest score'],
    ['score', 'escaped', 'escape', 'Best score.', 'by getting out first, level on score'],
  ]) {
    const loser = ['forfeit', 0];
    const story = storyOf(proofOf({ mode, rakeMilli: 50 }, [[outcome, 1900], loser], wonBy));
    assert.deepEqual(
      [story.isWon, story.winner, story.why, story.pot],
      [true, 0, why, { taker: 0, deed: `took the pot of ×1.9 ${way}.` }],
    );
  }
});
