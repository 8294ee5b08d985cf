// The colours and the kind of wall for each `theme` that a level can name.

/** @typedef {{theme?: string, paint?: {wall: string, floor: string}}} Decor */

/**
 * @typedef {object} Theme
 * @property {'bricks' | 'crags' | 'leaves' | 'panels' | 'plates'} wall
 * @property {'slabs' | 'earth' | 'planks' | 'tiles'} floor
 * @property {string[]} ground
 * @property {string} joint
 * @property {string} growth Moss, frost or embers.
 * @property {string[]} face
 * @property {string} mortar
 * @property {string} cap
 * @property {string} rim
 * @property {string[]} foliage Dark to light.
 */

const GREENERY = ['#1f5233', '#3b8a48', '#7cc763'];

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
    foliage: GREENERY,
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
    foliage: GREENERY,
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
    foliage: GREENERY,
  },
  temple: {
    wall: 'bricks',
    floor: 'tiles',
    ground: ['#b9a988', '#b5a584', '#bdad8c', '#b2a383'],
    joint: '#8d7d60',
    growth: '#3f9c96',
    face: ['#b08a52', '#a37e4a', '#bd975e'],
    mortar: '#54391f',
    cap: '#3f2f24',
    rim: '#e2c58a',
    foliage: GREENERY,
  },
  house: {
    wall: 'panels',
    floor: 'planks',
    ground: ['#9a7b5a'],
    joint: '#6b5138',
    growth: '#c9a25a',
    face: ['#8a6a5c'],
    mortar: '#3a2820',
    cap: '#35261f',
    rim: '#b89572',
    foliage: GREENERY,
  },
  steampunk: {
    wall: 'plates',
    floor: 'slabs',
    ground: ['#85817a'],
    joint: '#57534d',
    growth: '#d9a441',
    face: ['#8a6a45'],
    mortar: '#33281c',
    cap: '#2b2622',
    rim: '#d2a455',
    foliage: GREENERY,
  },
  crypt: {
    wall: 'crags',
    floor: 'tiles',
    ground: ['#84868a'],
    joint: '#585a61',
    growth: '#8fb8a0',
    face: ['#696c7a'],
    mortar: '#25262f',
    cap: '#24242e',
    rim: '#a5a8b8',
    foliage: GREENERY,
  },
};

/**
 * @param {string} colour As `#rrggbb`.
 * @param {number[]} factors
 */
function shadesOf(colour, ...factors) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return factors.map((factor) => `rgb(${channels.map((channel) => Math.round(channel * factor)).join(' ')})`);
}

/**
 * Plain stone stands in for no theme, and for one that is unknown.
 * @param {Decor} decor
 * @returns {Theme}
 */
export function themeOf({ theme = '', paint }) {
  const plain = Object.hasOwn(THEMES, theme) ? THEMES[theme] : THEMES.stone;
  if (!paint) return plain;
  const [joint, ...ground] = shadesOf(paint.floor, 0.72, 1, 0.96, 1.04, 0.98);
  return { ...plain, ground, joint, face: shadesOf(paint.wall, 1, 0.9, 1.1) };
}
