// The colours and the kind of wall for each `theme` that a level can name.

/**
 * @typedef {object} Theme
 * @property {'bricks' | 'crags' | 'leaves'} wall
 * @property {'slabs' | 'earth'} floor
 * @property {string[]} ground
 * @property {string} joint
 * @property {string} growth Moss, frost or embers.
 * @property {string[]} face
 * @property {string} mortar
 * @property {string} cap
 * @property {string} rim
 * @property {string[]} foliage Dark to light.
 */

/** @type {Record<string, Theme>} */
const THEMES = {
  stone: {
    wall: 'bricks',
    floor: 'slabs',
    ground: ['#8a8178', '#847b73', '#908679', '#7f776f'],
    joint: '#655d59',
    growth: '#6f8455',
    face: ['#77606a', '#6c5762', '#826a70'],
    mortar: '#352b38',
    cap: '#332c3d',
    rim: '#a3919a',
    foliage: ['#1f5233', '#3b8a48', '#7cc763'],
  },
  grotto: {
    wall: 'crags',
    floor: 'earth',
    ground: ['#8b8264', '#877f63', '#8e8567', '#858063'],
    joint: '#6a634e',
    growth: '#6d9a5a',
    face: ['#5d7268', '#52665f', '#6a7f70'],
    mortar: '#25332f',
    cap: '#263631',
    rim: '#86ad88',
    foliage: ['#1f5233', '#3b8a48', '#7cc763'],
  },
  glacier: {
    wall: 'crags',
    floor: 'earth',
    ground: ['#a3c2e6', '#9fbee4', '#a8c6e9', '#9ebce0'],
    joint: '#7f9fd0',
    growth: '#eef8ff',
    face: ['#5b9be0', '#4c86cf', '#76b4f0'],
    mortar: '#23427e',
    cap: '#213763',
    rim: '#d5eeff',
    foliage: ['#17484f', '#2b7d7c', '#e6f6ff'],
  },
  forge: {
    wall: 'bricks',
    floor: 'slabs',
    ground: ['#6f6670', '#69616b', '#756a72', '#655e68'],
    joint: '#47303a',
    growth: '#ff7a2e',
    face: ['#8f4636', '#7c3b31', '#a0523a'],
    mortar: '#2d1519',
    cap: '#33191e',
    rim: '#d9814f',
    foliage: ['#4a3a1e', '#8a7430', '#d1b95a'],
  },
  hedge: {
    wall: 'leaves',
    floor: 'earth',
    ground: ['#c2b590', '#beb18d', '#c6b994', '#bcb08e'],
    joint: '#9c9273',
    growth: '#f2d7e6',
    face: ['#1f5a38', '#194b30', '#276a3f'],
    mortar: '#10301f',
    cap: '#2f7a42',
    rim: '#67b85d',
    foliage: ['#1f5233', '#3b8a48', '#7cc763'],
  },
};

/** @param {string} [name] Plain stone stands in for none, and for one that is unknown. */
export function themeNamed(name = '') {
  return Object.hasOwn(THEMES, name) ? THEMES[name] : THEMES.stone;
}
