/** @import {Refusal} from './shapes.js' */

/** The server has said no, and would again. */
export class Refused extends Error {
  /** @param {Omit<Refusal, 'type'>} refusal */
  constructor({ code, message, gameId, takesGuests }) {
    super(message);
    this.code = code;
    /** For `room_started`, once that match has a roster. */
    this.gameId = gameId;
    /** For `bad_ticket`. */
    this.takesGuests = takesGuests;
  }
}

/** The server has done what an honest one doesn't. */
export class Unfair extends Error {}

/** What was waited for won't come, as when another device has taken the seat. */
export class Interrupted extends Error {}

/** A failure that passes, and is no mark against the server. */
export class TryLater extends Error {}

/** The game has no proof yet. */
export class StillLive extends Error {}

/** The verifier has found nothing for or against a proof. */
export class NoVerdict extends Error {}

/** The verifier can't be run just now. */
export class NotLoaded extends NoVerdict {}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
