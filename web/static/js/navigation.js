import { byId, make } from './dom.js';
import { paintIcons } from './draw/atlas.js';
import { PREFIX, operatorsSite, pathOfPage } from './site.js';

const PAGES = { Play: '/', Watch: '/watch', Leaderboards: '/leaderboards', Transparency: '/transparency' };

export function showNavigation() {
  const hero = make('canvas', { ariaHidden: 'true' });
  hero.dataset.sprite = 'hero';
  const links = Object.entries(PAGES).map(([title, path]) =>
    make('a', { href: PREFIX + path, ariaCurrent: path === pathOfPage() ? 'page' : null }, title),
  );
  byId('navigation').replaceChildren(
    make('a', { className: 'brand', href: `${PREFIX}/` }, hero, make('span', {}, operatorsSite().name)),
    make('nav', { ariaLabel: 'Site' }, ...links),
  );
  paintIcons();
}
