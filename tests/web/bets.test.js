import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, downloadAndVerify, inBrowser, see } from './browser.js';
import { Player } from './player.js';
import { Server } from './server.js';
import { TICKET_SECRET, betFor } from './tickets.js';

const SITE = {
  TICKET_SECRET,
  ALLOW_BEATABLE_ODDS: 'true',
  SITE_NAME: '<b>{{siteUrl}} & Co',
  SITE_URL: 'https://casino.example/play?game=1&x="2"',
};

test('a bet shows its stake and its payout, outlasts a reload, and leads back to the site', async (t) => {
  const server = await Server.start(t, SITE);
  await inBrowser(server, PHONE, async (page) => {
    const player = new Player(page);
    await page.goto(`/#ticket=${betFor('ann', { id: 'b-1' })}`);
    await see(page, '#start-bet', /Stake 2,500\s.WOW., on a solo game/);
    assert.equal(await page.title(), SITE.SITE_NAME);
    await page.reload();
    await see(page, '#start-bet', 'Stake 2,500');
    await page.locator('#play').click();
    await player.reach(0);
    await player.step('wait');
    await see(page, '#bet-chip', /Stake 2,500.*Escape now 2,500/s);
    await player.giveUp();
    await see(page, '#ending .payout', /Stake 2,500\s.WOW. · pays 0\s.WOW./);
    assert.equal((await downloadAndVerify(server, page, '#ending')).payout, '0');
    assert.equal(await page.locator('#ending-site').getAttribute('href'), SITE.SITE_URL);

    await page.getByRole('button', { name: 'Play again for free' }).click();
    await see(page, '#bet-chip', 'Free play');
    await player.giveUp();
    await see(page, '#ending .payout', 'Free play');
  });
});

test('a link whose bet is spent says so, and starts nothing', async (t) => {
  const server = await Server.start(t, SITE);
  const ticket = betFor('ann', { id: 'b-1' });
  server.run('fairdelve-bot', '--ticket', ticket, server.url);
  await inBrowser(server, {}, async (page) => {
    await page.goto(`/#ticket=${ticket}`);
    await see(page, '#start-bet', 'Stake');
    await page.locator('#play').click();
    await see(page, '#start-status', 'played or cancelled already');
    await see(page, '#start-bet', 'Free play');
    await see(page, '#start-site', 'Play for a stake');
  });
});
