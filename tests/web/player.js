import assert from 'node:assert/strict';
import { KnownMap, STEPS, isOpen, isWayOut } from '../../client/src/core.js';
import { see } from './browser.js';

export const ARROWS = {
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  wait: 'Space',
};

/** Down and up in one task. On a busy machine a real press can last long enough to count as a hold. */
export function tapKey(page, key) {
  return page.evaluate((init) => {
    for (const type of ['keydown', 'keyup'])
      document.activeElement.dispatchEvent(
        new KeyboardEvent(type, { ...init, bubbles: true, cancelable: true }),
      );
  }, key);
}

export function tap(page, direction) {
  return tapKey(page, { code: ARROWS[direction] });
}

/** Stands in for a person: reads what the page is sent, and answers through the page's controls. */
export class Player {
  sent = [];
  received = [];
  /** A tile to seek in place of the treasure and the exit. */
  prize;

  constructor(page) {
    this.page = page;
    page.on('websocket', (socket) => {
      socket.on('framesent', ({ payload }) => this.sent.push(JSON.parse(payload)));
      socket.on('framereceived', ({ payload }) => this.#take(JSON.parse(payload)));
    });
  }

  #take(message) {
    this.received.push(message);
    if (message.type !== 'game_update') return;
    if (message.depth !== this.view?.depth || message.gameId !== this.view.gameId) {
      this.map = new KnownMap();
      this.monsters = new Map();
    }
    this.view = message;
    this.map.add(message.view);
    for (const monster of message.monsters) this.monsters.set(`${monster.x},${monster.y}`, monster);
  }

  last(type) {
    return this.received.findLast((message) => message.type === type);
  }

  /** Waits until the page shows this turn, and this has heard of it too. */
  async reach(turn) {
    await see(this.page, '#surroundings', `Turn ${turn},`);
    while (this.view?.turn !== turn) await this.page.evaluate(() => undefined);
  }

  async begin(generator, path = '/') {
    await this.page.goto(path);
    if (generator) await this.page.getByRole('radio', { name: generator }).check();
    await see(this.page, '#terms', 'level');
    await this.page.keyboard.press('Enter');
    await this.reach(0);
  }

  async step(direction, act = (way) => tap(this.page, way)) {
    const { turn } = this.view;
    await act(direction);
    await this.reach(turn + 1);
  }

  /** The paths to all known tiles that pass a test, nearest first. */
  pathsTo(isWanted) {
    const { x, y, w, h } = this.map.bounds;
    const tiles = Array.from({ length: w * h }, (_, at) => ({ x: x + (at % w), y: y + Math.floor(at / w) }));
    return tiles
      .filter((tile) => isOpen(this.map.at(tile)) && isWanted(tile))
      .map((tile) => this.map.pathBetween(this.view.player, tile, [...this.monsters.values()]))
      .filter((path) => path.length > 0)
      .sort((a, b) => a.length - b.length);
  }

  /** The steps over bare floor to a wall, or 0 if anything else lies that way. */
  runToWall(direction) {
    const { x, y } = this.view.player;
    const at = (steps) => ({ x: x + STEPS[direction].x * steps, y: y + STEPS[direction].y * steps });
    let steps = 1;
    while (this.map.at(at(steps)) === '.' && !this.monsters.has(`${at(steps).x},${at(steps).y}`)) steps++;
    return this.map.at(at(steps)) === '#' ? steps - 1 : 0;
  }

  /** To the treasure, then the exit, exploring until it knows the way. Monsters must stand still. */
  nextPath() {
    const { depth, maxDepth, player } = this.view;
    const prize = this.prize ?? (depth === maxDepth && !player.hasTreasure ? '$' : '>');
    const bordersTheDark = (tile) =>
      !isWayOut(this.map.at(tile)) &&
      Object.values(STEPS).some(({ x, y }) => this.map.at({ x: tile.x + x, y: tile.y + y }) === ' ');
    const path = this.pathsTo((tile) => this.map.at(tile) === prize)[0] ?? this.pathsTo(bordersTheDark)[0];
    return path ?? assert.fail('There is no way on.');
  }

  async walkUntil(isDone, act) {
    while (!isDone(this.view)) {
      for (const { direction } of this.nextPath()) {
        if (!isDone(this.view)) await this.step(direction, act);
      }
    }
  }

  walkOut(act) {
    return this.walkUntil(({ player }) => this.map.at(player) === '>', act);
  }

  async walkIntoMonster() {
    const wayIn = () => {
      const monsters = [...this.monsters.values()];
      return monsters
        .map((at) => this.map.pathBetween(this.view.player, at, []))
        .find(({ length }) => length);
    };
    this.prize = 'none';
    await this.walkUntil(wayIn);
    for (const { direction } of wayIn()) await this.step(direction);
  }

  async win(act) {
    await this.walkOut(act);
    await see(this.page, '#ending', 'Escaped with the treasure');
  }

  async sendForfeit() {
    await this.page.getByRole('button', { name: 'Menu' }).click();
    await this.page.getByRole('button', { name: 'Give up' }).click();
    await this.page.getByRole('button', { name: 'Yes, give up' }).click();
  }

  async giveUp() {
    await this.sendForfeit();
    await see(this.page, '#ending', 'Forfeit');
  }
}
