import { byId, code, make, setFacts } from '../dom.js';
import { checkList, verdictOn } from '../fair/check_list.js';

const MOST_SEALS = 4;

/**
 * Fills the card that shows before the first move, and the dialog behind it.
 * @param {import('../library.js').OwnGame} game
 */
export function showManifest({ offer, gameProof, checks, seat }) {
  /** @type {() => [string, Node | string][]} */
  const levels = () =>
    gameProof.body.layoutFingerprints.map(({ depth, fingerprint }) => [`Level ${depth}`, code(fingerprint)]);
  const more = gameProof.body.layoutFingerprints.length - MOST_SEALS;
  setFacts(
    byId('seal-levels'),
    more > 0 ? [...levels().slice(0, MOST_SEALS), ['', `and ${more} more`]] : levels(),
  );
  byId('seal-verdict').replaceChildren(verdictOn(checks));

  setFacts(byId('manifest-facts'), [
    ['Server key', code(offer.body.serverKey)],
    ['Commitment', code(offer.body.commitment)],
    ['Your seed', make('code', { id: 'manifest-seed' }, gameProof.body.seats[seat]?.clientSeed ?? '')],
    ...levels(),
  ]);
  byId('manifest-checks').replaceChildren(verdictOn(checks), checkList(checks ?? []));
}
