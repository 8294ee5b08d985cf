import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { borrowFirefox } from './firefox.js';

const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
/** Several pages of a match each draw every tick, in software. */
export const SMALL = { viewport: { width: 640, height: 560 } };
export const SERVER_IS_DOWN = { expected: /WebSocket connection to .* failed/ };
/** A name for this machine that isn't a secure context, as on a home network. */
export const INSECURE_HOST = 'dungeon.test';
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const ENGINE = process.env.FAIRDELVE_BROWSER || 'chromium';
assert.match(ENGINE, /^(chromium|firefox)$/, 'FAIRDELVE_BROWSER must be chromium or firefox.');

/** The headless shell is the same engine, at less than half the cost. */
export function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = ['chromium-headless-shell', 'chromium'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail('Install chromium, or set CHROMIUM.');
}

function launchChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-gpu',
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ],
  });
}

/** Runs in the page. Banners, notices and “Copied” pass, and on a busy machine a test could look too late. */
function keepAnnouncements() {
  globalThis.announced = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (target.matches?.('#banner, [role=log], .share button'))
        globalThis.announced.push(...[...addedNodes].map((node) => node.textContent));
    }
  }).observe(document, { childList: true, subtree: true });
}

/**
 * Runs `story(page, stranger)` with empty storage, where `stranger()` opens a page that shares none of it.
 * A console error that isn't `expected`, an alert, or a request to another host fails the test.
 * Without animation, unless asked for, since drawing in software is slow.
 */
export async function inBrowser(
  server,
  { engine = ENGINE, expected = /$^/, host = '127.0.0.1', ...wishes },
  story,
) {
  const device = { ...DESKTOP, reducedMotion: 'reduce', ...wishes };
  const browser = await (engine === 'firefox'
    ? borrowFirefox(device, INSECURE_HOST, PATIENCE_MS)
    : launchChromium());
  const faults = [];
  const checkHost = (url) => {
    const { protocol, host: asked } = new URL(url);
    if (!['blob:', 'file:'].includes(protocol) && asked !== `${host}:${server.port}`)
      faults.push(`a request to ${url}`);
  };
  const stranger = async () => {
    const baseURL = `http://${host}:${server.port}`;
    const context = await browser.newContext({ baseURL, ...device });
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(keepAnnouncements);
    context.on('request', (request) => checkHost(request.url()));
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on(
      'console',
      (line) => line.type() === 'error' && !expected.test(line.text()) && faults.push(line.text()),
    );
    context.on('dialog', (dialog) => {
      if (dialog.type() !== 'confirm') faults.push(`an alert: ${dialog.message()}`);
      return dialog.accept();
    });
    context.on('page', (page) => page.on('websocket', (socket) => checkHost(socket.url())));
    return context.newPage();
  };
  try {
    await story(await stranger(), stranger);
  } finally {
    await browser.close();
    assert.deepEqual(faults, []);
  }
}

/** Gives a page `shift`, by which its two clocks are off. */
export function holdClocks(page) {
  return page.addInitScript(() => {
    globalThis.shift = { system: Number(sessionStorage.shift ?? 0), steady: 0 };
    const [system, steady] = [Date.now, performance.now.bind(performance)];
    Date.now = () => system() + globalThis.shift.system;
    performance.now = () => steady() + globalThis.shift.steady;
  });
}

/** Waits until an element that shows holds the text. */
export function see(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** Waits until a banner or a notice has held the text. */
export function hear(page, text) {
  return page.waitForFunction((wanted) => globalThis.announced.some((line) => line.includes(wanted)), text);
}

/** After a whole frame, since a canvas takes its size in one. */
export function pictureOf(page, selector) {
  return page.locator(selector).evaluate(async (canvas) => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  });
}

/** Clicks a download button, and runs the command that the page then shows. Returns the verifier's report. */
export async function downloadAndVerify(server, page, scope) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.locator(scope).getByRole('button', { name: 'Download proof' }).first().click(),
  ]);
  await download.saveAs(join(server.folder, download.suggestedFilename()));
  // Firefox has one folder for all downloads, and would rename the next proof of this game.
  await download.delete();
  const command = (await page.locator(`${scope} .command code`).textContent()).split(' ');
  assert.deepEqual(command, ['fairdelve-verify', '--key', server.key, download.suggestedFilename()]);
  return JSON.parse(server.run(...command, '--json'));
}

export function recordCheckOf(report) {
  return report.checks.find(({ name }) => name === 'record')?.detail;
}
