/** What a proxy has put before the server's paths, such as `/dungeon`. This file is at `/static/VERSION/js/`. */
export const PREFIX = new URL('../../..', import.meta.url).pathname.slice(0, -1);

/** The page's own path, as the server knows it. */
export function pathOfPage() {
  return location.pathname.slice(PREFIX.length);
}

/** What the operator has said of their own site. `framers` are the origins that may frame the pages. */
export function operatorsSite() {
  const tag = document.querySelector('meta[name=application-name]');
  const read = (/** @type {string} */ name) => tag?.getAttribute(name) ?? '';
  return {
    name: read('content'),
    url: read('data-url'),
    framers: read('data-framers').split(' ').filter(Boolean),
  };
}
