import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { STEPS } from '../../client/src/core.js';
import { inBrowser, see } from './browser.js';
import { ARROWS, Player } from './player.js';
import { Server } from './server.js';

const LAB = join(
  process.env.FAIRDELVE_BIN ?? fileURLToPath(new URL('../../build/bin', import.meta.url)),
  'fairdelve-lab',
);
const REFUSED = /status of 400/;

async function startBench(t, env = {}) {
  const child = spawn(LAB, ['bench', '--port', '0'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => child.kill());
  for await (const line of createInterface(child.stdout))
    return { port: line.match(/127\.0\.0\.1:(\d+)/)[1] };
  throw new Error('The bench did not start.');
}

/** Waits for the last answer, and returns each level's floor as it is drawn. */
async function floors(page) {
  await page.locator('#levels[aria-busy=false]').waitFor({ state: 'attached' });
  return page
    .locator('#levels path.ground', { hasText: 'floor' })
    .evaluateAll((paths) => paths.map((path) => path.getAttribute('d')));
}

function press(page, name) {
  return page.getByRole('button', { name }).first().click();
}

/** @returns {Promise<Record<string, unknown>>} What the file holds. */
async function downloadRules(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download rules')]);
  return JSON.parse(readFileSync(await download.path(), 'utf8'));
}

test('a slider’s value reaches a real game through the downloaded rules', async (t) => {
  const server = await Server.start(t);
  const rulesFile = join(server.folder, 'rules.json');
  await inBrowser(await startBench(t, { DUNGEON_WIDTH: '50' }), {}, async (page) => {
    await page.goto('/');
    const before = await floors(page);
    assert.equal(await page.locator('#option-width').inputValue(), '50');
    await page.getByRole('slider', { name: 'width slider', exact: true }).fill('61');
    await page.getByRole('slider', { name: 'monsterChase slider' }).fill('0.35');
    assert.notDeepEqual(await floors(page), before);
    assert.equal(await page.locator('#levels svg[viewBox^="0 0 610 "]').count(), 12);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download rules')]);
    await download.saveAs(rulesFile);

    await press(page, 'casino');
    assert.equal(await page.locator('#option-width').inputValue(), '70');
    await press(page, 'Reset');
    assert.deepEqual(await floors(page), before);
  });
  assert.equal(JSON.parse(readFileSync(rulesFile)).monsterChase, 0.35);

  await server.restart({ RULES_FILE: rulesFile });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin();
    const { rules } = player.last('fairness_offer').offer.body;
    assert.deepEqual([rules.width, rules.monsterChaseMilli], [61, 350]);
  });
});

test('a server gets what the fields show, and Reset spares the other generators', async (t) => {
  const server = await Server.start(t);
  const rulesFile = join(server.folder, 'rules.json');
  await inBrowser(await startBench(t, { DIFFICULTY_PRESET: 'hard', TUNNEL_SPURS: '5' }), {}, async (page) => {
    const box = (name) => page.locator(`#option-${name}`);
    const expectServerToAgree = async () => {
      const shown = [];
      for (const name of ['rooms', 'tunnel', 'maze']) {
        await press(page, name);
        await floors(page);
        const lineOf = (field) => `${field.querySelector('label').title}=${field.children[1].value} (`;
        for (const field of await page.locator('.field').all()) shown.push(await field.evaluate(lineOf));
      }
      const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download rules')]);
      await download.saveAs(rulesFile);
      const got = execFileSync(join(LAB, '../fairdelve-server'), ['--print-config'], {
        env: { RULES_FILE: rulesFile },
        cwd: server.folder,
        encoding: 'utf8',
      });
      assert.ok(shown.length > 60);
      assert.deepEqual(
        shown.filter((line) => !got.includes(`\n${line}`)),
        [],
      );
    };
    await page.goto('/');
    await box('chain').fill('BTC');
    await box('blockSource').selectOption('daemon');
    await expectServerToAgree();
    const following = ['levels', 'blockTimeMs', 'exitDelayMs'];
    assert.deepEqual(await Promise.all(following.map((name) => box(name).inputValue())), [
      '3',
      '600000',
      '3000',
    ]);

    await box('levels').fill('2');
    await box('escapeMultiplier').fill('0.9');
    await expectServerToAgree();
    assert.equal(await box('levels').inputValue(), '2');

    await box('mazeTopLevel').fill('10');
    await press(page, 'rooms');
    await press(page, 'Reset');
    await expectServerToAgree();
    assert.deepEqual(
      [await box('mazeTopLevel').inputValue(), await box('blockTimeMs').inputValue()],
      ['10', '300000'],
    );
  });
});

test('a preset sets only the fields that show, so Reset undoes it', async (t) => {
  await inBrowser(await startBench(t), {}, async (page) => {
    const valueOf = (name) => page.locator(`#option-${name}`).inputValue();
    await page.goto('/');
    await page.locator('#option-height').fill('25');
    await press(page, 'maze');
    const before = await downloadRules(page);
    await press(page, 'casino');
    assert.equal(await valueOf('monsterVision'), '22');
    await press(page, 'Reset');
    assert.deepEqual(await downloadRules(page), before);
    await press(page, 'rooms');
    assert.deepEqual([await valueOf('width'), await valueOf('height')], ['45', '25']);
  });
});

test('a refused download names the generator whose field is at fault', async (t) => {
  await inBrowser(await startBench(t), { expected: REFUSED }, async (page) => {
    await page.goto('/');
    await page.locator('#option-width').fill('5');
    await see(page, '#trouble', /^width must be/);
    await press(page, 'tunnel');
    await floors(page);
    await press(page, 'Download rules');
    await see(page, '#trouble', /^In the rooms generator: width must be .* not "5"/);
    await press(page, 'rooms');
    await see(page, '#trouble', /^width must be/);
    assert.equal(await page.locator('#option-width').getAttribute('aria-invalid'), 'true');
  });
});

test('the hint after a download starts a server with the generator and the odds that show', async (t) => {
  const server = await Server.start(t);
  let hint;
  await inBrowser(await startBench(t), {}, async (page) => {
    await page.goto('/');
    await press(page, 'keep');
    await page.locator('#option-escapeMultiplier').fill('0.9');
    await floors(page);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    assert.equal(await page.locator('#option-escapeRise').inputValue(), '0.4');
    writeFileSync(join(server.folder, 'rules.json'), JSON.stringify(await downloadRules(page)));
    await see(page, '#status', 'Saved');
    hint = await page.locator('#status').textContent();
  });
  const env = Object.fromEntries(hint.match(/\w+=\S+/g).map((pair) => pair.split('=')));
  await server.restart({ ...env, RULES_FILE: join(server.folder, env.RULES_FILE) });
  await inBrowser(server, {}, async (page) => {
    const player = new Player(page);
    await player.begin();
    const { rules } = player.last('fairness_offer').offer.body;
    assert.deepEqual(
      [rules.generator, rules.escapeMultiplierMilli, rules.escapeRiseMilli],
      ['keep', 900, 400],
    );
  });
});

test('an audit’s page shows its verdicts on a phone, and the card that a link leads to', async (t) => {
  const server = await Server.start(t);
  const file = join(server.folder, 'audit.html');
  spawnSync(LAB, ['audit', '--generator', 'keep', '--seeds', '20', '--html', file], {
    env: { KEEP_CORRIDOR_MAX: '4' },
  });
  await inBrowser(server, {}, async (page) => {
    await page.setContent(readFileSync(file, 'utf8'));
    await see(page, '.rules', 'keepCorridorMax=4');
    await page.setViewportSize({ width: 900, height: 700 });
    await page.locator('td a').nth(3).click();
    const isUncovered = (title) => {
      const { x, y } = title.getBoundingClientRect();
      return document.elementFromPoint(x + 2, y + 2) === title;
    };
    assert.ok(await page.locator('article:target h3').evaluate(isUncovered));

    await page.setViewportSize({ width: 360, height: 700 });
    const edges = await page
      .locator('td span')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
    assert.ok(edges.length > 20 && edges.every((edge) => edge > 0 && edge < 345), `${edges}`);
  });
});

test('a balance page shows every player on a phone', async (t) => {
  const server = await Server.start(t);
  const file = join(server.folder, 'balance.html');
  spawnSync(LAB, ['balance', '--runs', '2', '--html', file], { env: {} });
  await inBrowser(server, {}, async (page) => {
    await page.setViewportSize({ width: 360, height: 700 });
    await page.setContent(readFileSync(file, 'utf8'));
    const edges = await page
      .locator('.players th')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
    assert.ok(edges.length === 5 && edges.every((edge) => edge > 0 && edge < 345), `${edges}`);
  });
});

test('every generator shows twelve levels, its options, its layers and its curve', async (t) => {
  await inBrowser(await startBench(t), {}, async (page) => {
    await page.goto('/');
    await floors(page);
    const { generators } = await page.evaluate(async () => (await fetch('/api/setup')).json());
    for (const layer of ['Route', 'Distance map', 'Steps'])
      await page.getByLabel(layer, { exact: true }).check();
    await page.getByLabel('Winning line').uncheck();
    const cardsWith = (selector) => page.locator(`#levels figure:has(${selector})`).count();
    assert.deepEqual([await cardsWith('.steps'), await cardsWith('.line')], [12, 0]);

    const curves = {};
    for (const { name, options, hasCurve } of generators) {
      await page.locator('#generators').getByRole('button', { name }).click();
      assert.equal(new Set(await floors(page)).size, 12, name);
      for (const part of ['.route', '.distance', 'dd'])
        assert.equal(await cardsWith(part), 12, `${name} ${part}`);
      assert.deepEqual(
        await page.locator('#own-options label').allTextContents(),
        options.map((option) => option.name),
      );
      assert.equal(await page.locator('#curve').isEnabled(), hasCurve, name);
      if (!hasCurve) continue;
      await press(page, 'Difficulty curve');
      await floors(page);
      const captions = await page.locator('#levels b').allTextContents();
      const depths = captions.map((caption) => Number(caption.split(' ').at(-1)));
      const curve = (curves[name] = [...new Set(depths)]);
      assert.deepEqual(
        depths,
        curve.flatMap((depth) => Array(12 / curve.length).fill(depth)),
      );
      await page.keyboard.press('c');
    }
    assert.deepEqual([curves.maze, curves.tunnel, curves.rooms], [[1, 14, 28], [1, 8, 15], undefined]);

    const before = await floors(page);
    await page.keyboard.press('n');
    assert.equal(new Set([...before, ...(await floors(page))]).size, 24);
  });
});

test('a level is won in place, and values that can’t work are named', async (t) => {
  await inBrowser(await startBench(t), { expected: REFUSED }, async (page) => {
    await page.goto('/');
    const before = await floors(page);
    const { level, winningLine } = JSON.parse(
      execFileSync(LAB, ['level', '--json', '--depth', '2', 'bench-1'], { env: {} }),
    );
    assert.ok(level.treasure);
    await page.locator('#depth').fill('2');
    await floors(page);
    await press(page, 'Play');
    await see(page, '.playtest', 'Turn 0');
    assert.ok((await page.locator('.playtest canvas').boundingBox()).height > 400);
    await page.getByLabel('Route', { exact: true }).check();
    await page.keyboard.press('Space');
    await see(page, '.playtest', 'Turn 1');
    await page.keyboard.press('Backspace');
    await see(page, '.playtest', 'Turn 0');
    for (const letter of winningLine) {
      await page.keyboard.press(ARROWS[Object.keys(STEPS).find((name) => STEPS[name].letter === letter)]);
    }
    await see(page, '.playtest', `Turn ${winningLine.length} · escaped · treasure`);
    await page.keyboard.press('Escape');
    await page.locator('.playtest').waitFor({ state: 'detached' });
    await page.locator('#depth').fill('1');

    const marked = () =>
      page.locator('[aria-invalid=true]').evaluateAll((boxes) => boxes.map(({ id }) => id));
    await page.locator('#option-corridorMin').fill('12');
    await see(page, '#trouble', 'corridorMin (12) is above corridorMax (7)');
    assert.deepEqual(await marked(), ['option-corridorMin', 'option-corridorMax']);
    await press(page, 'maze');
    await floors(page);
    await press(page, 'rooms');
    assert.deepEqual(await floors(page), []);
    await page.locator('#option-corridorMin').fill('<b>');
    await see(page, '#trouble', 'not "<b>"');
    assert.deepEqual(await marked(), ['option-corridorMin']);
    await press(page, 'Reset');
    assert.deepEqual([await floors(page), await marked()], [before, []]);
    assert.ok(await page.locator('#trouble').isHidden());
  });
});

test('N works from a number’s field, and a reload keeps the tuning', async (t) => {
  await inBrowser(await startBench(t), {}, async (page) => {
    await page.goto('/');
    await page.locator('#option-width').fill('50');
    await press(page, 'maze');
    await page.locator('#option-mazeTopLevel').fill('10');
    await page.keyboard.press('n');
    await page.keyboard.press('c');
    const before = await floors(page);
    assert.notEqual(await page.locator('#seed').inputValue(), 'bench');
    await see(page, '#levels b', 'depth 10');
    await page.getByLabel('Route', { exact: true }).check();
    await page.getByLabel('Large').check();
    await page.waitForURL(/views=large/);

    await page.reload();
    assert.deepEqual(await floors(page), before);
    assert.equal(await page.locator('#levels .route').count(), 12);
    assert.ok(await page.getByLabel('Large').isChecked());
    await press(page, 'rooms');
    assert.equal(await page.locator('#option-width').inputValue(), '50');
  });
});

test('cards speak of one level, and a plan reads a step to a line', async (t) => {
  await inBrowser(await startBench(t), {}, async (page) => {
    const namesFor = async (generator) => {
      await press(page, generator);
      await floors(page);
      return page.locator('#levels dt:visible').allTextContents();
    };
    await page.goto('/#depth=5');
    assert.ok((await namesFor('maze')).includes('Junctions'));
    assert.ok(!(await namesFor('tunnel')).some((name) => name.startsWith('Floors')));
    await namesFor('hubs');
    assert.ok((await page.locator('#levels .prizes').first().boundingBox()).width >= 7);

    const plan = await page.locator('#option-hubsPlan').inputValue();
    const steps = JSON.parse(plan);
    assert.equal(plan.match(/^\{"step": .*\},?$/gm).length, steps.length);
    assert.doesNotMatch(plan, /\{"max"/);
    await page.getByLabel('Steps', { exact: true }).check();
    await see(page, '#legend', `step [1]: ${steps[1].step}`);
  });
});
