import { ownServer } from '../api.js';
import { verifier } from '../fair/served_verifier.js';
import { Client } from '../library.js';
import { store } from '../memory.js';

/** The page's one player. All that is said to the server, checked or kept goes through it. */
export const client = new Client(ownServer().url, { store, verifier });
