// Pixel art, 16 by 16. Each letter is a colour of the palette. No two things differ by colour alone.

/** @type {Record<string, string>} */
export const PALETTE = {
  k: '#14101a',
  c: '#3aa6b9',
  C: '#86e0e8',
  d: '#23667f',
  s: '#f6cfa4',
  b: '#7a4a28',
  B: '#a9703c',
  o: '#ff8a2a',
  y: '#ffc83d',
  Y: '#fff6b8',
  g: '#c98a1b',
  r: '#d8403f',
  R: '#f5786a',
  m: '#8e2338',
  w: '#f4efe4',
  l: '#b9b4ae',
  n: '#807a80',
  N: '#4c4756',
  e: '#2a2634',
  a: '#a8e6ff',
  v: '#6cc06a',
  V: '#2f7d4a',
};

/** @type {Record<string, string>} */
export const SPRITES = {
  hero: `
    .............y..
    .....kkkk....yy.
    ....kcccck..yYy.
    ...kcCCccck.oYo.
    ...kcCkkkkk..o..
    ...kckskskk..b..
    ...kckssssk..b..
    ....kckssk..kb..
    ...kcccccckksb..
    ..kcCcccccccsk..
    ..kcCbbbybkkk...
    ..kcCcccdck.....
    ..kdcccdcck.....
    ...kddkkddk.....
    ...kbbk.kbbk....
    ...kkkk.kkkk....`,
  hunter: `
    ..w..........w..
    .kwk........kwk.
    .kwwk.kkkk.kwwk.
    ..kwwkrrrrkwwk..
    ...krrRRRRrrk...
    ..krrrrrrrrrrk..
    ..krYYkrrkYYrk..
    ..krrYYrrYYrrk..
    .kmrrrrrrrrrrmk.
    kmmkrwkwwkwrkmmk
    kmmkrkkkkkkrkmmk
    kwkkmrwkkwrmkkwk
    .k.kmmrrrrmmk.k.
    ...kmmmkkmmmk...
    ...kmmk..kmmk...
    ...kwwk..kwwk...`,
  treasure: `
    ................
    ..Y..........Y..
    .YYY.k..kk..k...
    ..Y.kYkkYYkkYk..
    ...kkykkyykkykk.
    ..kYkyykyykyykYk
    ..kykyyyyyyyykyk
    ..kyyyyyRRyyyyyk
    ..kyyaayrryaayyk
    ..kyyccyrryccyyk
    ..kgyyyyyyyyyygk
    ..kgggggggggggk.
    ..kYyYyYyYyYyyk.
    ...kkkkkkkkkkk..
    ................
    ................`,
  entrance: `
    ................
    ...kbk....kbk...
    ...kBk....kBk...
    ...kBkkkkkkBk...
    ...kBBBBBBBBk...
    ...kBkkkkkkBk...
    ...kBk....kBk...
    ...kBkkkkkkBk...
    ...kBBBBBBBBk...
    ...kBkkkkkkBk...
    ...kBk....kBk...
    ...kBkkkkkkBk...
    ...kBBBBBBBBk...
    ...kbkkkkkkbk...
    ...kkk....kkk...
    ................`,
  stairs: `
    wllllllllllllllw
    lkkkkkkkkkkkkkkl
    lkkkkkkyykkkkkkl
    lkkkkkkyykkkkkkl
    lkkkkyyyyyykkkkl
    lkkkkkyyyykkkkkl
    lkkkeeeyyeeekkkl
    lkkkkkkkkkkkkkkl
    lkkNNNNNNNNNNkkl
    lkkeeeeeeeeeekkl
    lknnnnnnnnnnnnkl
    lkNNNNNNNNNNNNkl
    lkllllllllllllkl
    lknnnnnnnnnnnnkl
    lwwwwwwwwwwwwwwl
    nlllllllllllllln`,
  gate: `
    ....kkkkkkkk....
    ..kkllwllwllkk..
    .kllnkkkkkknllk.
    .klnkaaaaaaknlk.
    klnkaaaYYaaaknlk
    kllkaaYYYYaakllk
    knnkaaYYYYaaknnk
    kllkaaaYYaaakllk
    kllkwwaaaaaakllk
    knnkaaaaawwwknnk
    kllkaaaaaaaakllk
    kllkaavvvaaakllk
    knnkvvvvvvvvknnk
    kllkVvvYYvvVkllk
    knnkVVYYYYVVknnk
    kkkkkYYYYYYkkkkk`,
};
