import { byId, make } from './dom.js';
import { paintIcons } from './draw/atlas.js';

const PAGES = { Play: '/', Watch: '/watch', Leaderboards: '/leaderboards', Transparency: '/transparency' };

export function showNavigation() {
  const hero = make('canvas', { ariaHidden: 'true' });
  hero.dataset.sprite = 'hero';
  const links = Object.entries(PAGES).map(([title, href]) =>
    make('a', { href, ariaCurrent: href === location.pathname ? 'page' : null }, title),
  );
  byId('navigation').replaceChildren(
    make('a', { className: 'brand', href: '/' }, hero, make('span', {}, 'fairdelve')),
    make('nav', { ariaLabel: 'Site' }, ...links),
  );
  paintIcons();
}
