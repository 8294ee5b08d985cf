import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { PATIENCE_MS, see } from './browser.js';
import { Player, tap } from './player.js';

/** Matches that start only when they are full, and that only the players end. */
export const QUICK_MATCHES = {
  DUNGEON_LEVELS: '1',
  MATCH_SEATS: '2',
  MATCH_TICK_MS: '100',
  MATCH_TICK_LIMIT: '100000',
  MATCH_WAIT_MS: '3600000',
  MATCH_COUNTDOWN_MS: '0',
};

/** A player in a match, where turns pass unasked. So it waits for places, never for turns. */
export class Rival extends Player {
  prize = '>';

  /** Waits until this has heard what the page has. */
  async until(isSo) {
    const giveUpAt = Date.now() + PATIENCE_MS;
    while (!isSo()) {
      assert.ok(Date.now() < giveUpAt, `${isSo} never held`);
      await sleep(10);
    }
  }

  async choose(mode, name) {
    await this.page.goto('/');
    await this.page.getByRole('radio', { name: mode }).check();
    if (name) await this.page.locator('#name').fill(name);
  }

  async queue(mode, name) {
    await this.choose(mode, name);
    await this.page.getByRole('button', { name: 'Find a match' }).click();
  }

  /** Returns the link to share. */
  async openRoom(mode, name, seats) {
    await this.choose(mode, name);
    await this.page.getByLabel('Seats').selectOption(`${seats}`);
    await this.page.getByRole('button', { name: 'Open a private room' }).click();
    await see(this.page, '#lobby', 'Private room');
    return this.page.locator('#room-link').inputValue();
  }

  async followLink(link, name = '') {
    await this.page.goto(link);
    await this.page.locator('#room-name').fill(name);
    await this.page.getByRole('button', { name: 'Join the room' }).click();
  }

  startRoom() {
    return this.page.getByRole('button', { name: 'Start the match' }).click();
  }

  async beSeated() {
    await this.page.locator('#standings').waitFor();
    await this.until(() => this.view && this.view.gameId === this.last('roster')?.roster.body.gameId);
  }

  get seat() {
    return this.last('game_start').seat;
  }

  async arriveAt({ x, y }) {
    await see(this.page, '#surroundings', `, at ${x}, ${y}.`);
    await this.until(() => this.view.player.x === x && this.view.player.y === y);
  }

  async step(direction) {
    const placeOf = ({ depth, player }) => `${depth} ${player.x} ${player.y}`;
    const from = placeOf(this.view);
    await tap(this.page, direction);
    await this.until(() => placeOf(this.view) !== from);
    await this.arriveAt(this.view.player);
  }

  stepAside() {
    return this.step(this.pathsTo((tile) => this.map.at(tile) === '.')[0][0].direction);
  }
}

/** Seats two players through the public queue. */
export async function seatPair(pages, mode, names = ['Ada', 'Bo']) {
  const pair = pages.map((page) => new Rival(page));
  for (const [at, rival] of pair.entries()) await rival.queue(mode, names[at]);
  for (const rival of pair) await rival.beSeated();
  return pair;
}
