// Stock Firefox, over WebDriver BiDi, with what Playwright's driver for that protocol leaves out.

import { EventEmitter } from 'node:events';
import { firefox } from 'playwright-core';

const COARSE_POINTER = 1;
const FINE_POINTER_THAT_HOVERS = 6;
const IDLE_MS = 2000;

function prefsFor({ reducedMotion, hasTouch }, localHost) {
  const pointer = hasTouch ? COARSE_POINTER : FINE_POINTER_THAT_HOVERS;
  return {
    // So that it fetches nothing for itself. A proxy would look names up for it.
    'network.dns.disabled': true,
    'network.proxy.type': 0,
    'network.dns.localDomains': localHost,
    // Or else the PNG of a canvas holds a mark that differs between strangers.
    'privacy.baselineFingerprintingProtection': false,
    // BiDi can't emulate media features, so they hold for the whole browser.
    'ui.prefersReducedMotion': Number(reducedMotion === 'reduce'),
    'ui.primaryPointerCapabilities': pointer,
    'ui.allPointerCapabilities': pointer,
    'dom.w3c_touch_events.enabled': Number(Boolean(hasTouch)),
    // Spare processes only cost time.
    'dom.ipc.processPrelaunch.enabled': false,
    'browser.newtab.preload': false,
  };
}

/** Browsers that no test is using, by their prefs. */
const idle = new Map();

/**
 * Firefox takes longer to start than most tests to run, so `close` leaves it for the next test, without its
 * contexts. It quits if none comes, or else the process would never end.
 */
export async function borrowFirefox(device, localHost, timeout) {
  const firefoxUserPrefs = prefsFor(device, localHost);
  const key = JSON.stringify(firefoxUserPrefs);
  const spare = idle.get(key);
  idle.delete(key);
  clearTimeout(spare?.quitting);
  const executablePath = process.env.FIREFOX ?? '/usr/bin/firefox-esr';
  const browser =
    spare?.browser ??
    (await firefox
      .launch({ channel: 'moz-firefox', executablePath, firefoxUserPrefs, timeout })
      .catch((cause) => {
        if (!cause.message.includes('unknown command')) throw cause;
        throw new Error(`${executablePath} is too old to be driven. Install one newer than 140.`, { cause });
      }));
  const quit = () => {
    if (idle.get(key)?.browser === browser) idle.delete(key);
    return browser.close();
  };

  return {
    async newContext(options) {
      const context = await browser.newContext(options);
      await emitSocketEvents(context);
      if (options.hasTouch) await context.addInitScript(makeTapsInstant);
      context.on('page', mendDriver);
      return context;
    },
    async close() {
      try {
        for (const context of browser.contexts()) await context.close();
      } finally {
        const quitting = setTimeout(quit, IDLE_MS);
        if (browser.isConnected()) idle.set(key, { browser, quitting });
      }
    },
  };
}

/** Runs in the page. */
function reportSockets() {
  globalThis.WebSocket = class extends WebSocket {
    #id = Math.random();

    constructor(...words) {
      super(...words);
      globalThis.reportSocket(this.#id, 'websocket', this.url);
      this.addEventListener('message', ({ data }) =>
        globalThis.reportSocket(this.#id, 'framereceived', data),
      );
    }

    send(data) {
      super.send(data);
      if (this.readyState === this.OPEN) globalThis.reportSocket(this.#id, 'framesent', data);
    }
  };
}

/** BiDi tells nothing of WebSockets, so the pages do, and the events are the same as in Chromium. */
async function emitSocketEvents(context) {
  const sockets = new Map();
  await context.exposeBinding('reportSocket', ({ page }, id, event, payload) => {
    if (event !== 'websocket') return void sockets.get(id).emit(event, { payload });
    sockets.set(id, Object.assign(new EventEmitter(), { url: () => payload }));
    page.emit('websocket', sockets.get(id));
  });
  await context.addInitScript(reportSockets);
}

/** Runs in the page. Firefox lifts a finger a frame later, which on a busy machine could count as a hold. */
function makeTapsInstant() {
  const now = performance.now.bind(performance);
  let touchedAt;
  performance.now = () => touchedAt ?? now();
  addEventListener('pointerdown', () => (touchedAt = now()), true);
  for (const type of ['pointerup', 'pointercancel'])
    addEventListener(type, () => (touchedAt = undefined), true);
}

/** Only Playwright's internals can do these, which is one reason that its version is pinned. */
function mendDriver(page) {
  const { _session: session, rawKeyboard, rawTouchscreen } = page._connection.toImpl(page).delegate;
  const context = session.sessionId;

  // The driver ignores a download that no navigation led to, as from a link with `download`.
  for (const type of ['downloadWillBegin', 'downloadEnd'])
    session.prependListener(`browsingContext.${type}`, (event) => (event.navigation ??= event.url));

  // Each page is a window, and Enter presses no button in one that lacks the focus.
  const keydown = rawKeyboard.keydown.bind(rawKeyboard);
  rawKeyboard.keydown = async (progress, ...words) => {
    await progress.race(session.send('browsingContext.activate', { context }));
    await keydown(progress, ...words);
  };

  // The driver's own tap does nothing.
  rawTouchscreen.tap = (progress, x, y) => {
    const actions = [
      { type: 'pointerMove', x, y },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    const finger = { type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions };
    return progress.race(session.send('input.performActions', { context, actions: [finger] }));
  };
}
