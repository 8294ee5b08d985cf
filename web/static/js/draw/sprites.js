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
  p: '#a05fd6',
  P: '#d9a8f7',
  q: '#62358f',
};

/** @type {Record<string, Record<string, string>>} Rarer loot also has more sparkles: `2` and `3`. */
export const RARITY_COLOURS = {
  common: { 0: '#b98a55', 1: '#e8c48c' },
  rare: { 0: '#3f8fe0', 1: '#b5e2ff', 2: '#fff' },
  epic: { 0: '#c04fe0', 1: '#f8c9ff', 2: '#fff', 3: '#fff' },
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
  guard: `
    ......krrk....w.
    .....kkrrkk..kwk
    ....klwwlllk.kwk
    ...klwllllnnkkwk
    ...klkkkkkknkkwk
    ...klkRkkRknkkwk
    ...kllllknnnkkwk
    .kkkknllknnkkkwk
    kmrrmkkkkkklkyyy
    krwwrklwllnnkkbk
    krwwrklllnnkllk.
    kmrrmkbbybbkkk..
    .kmmkknllnnk....
    ..kk.knkknnk....
    ....klnk.klnk...
    ....kkkk.kkkk...`,
  mob: `
    ................
    ................
    ................
    ....k..kk..k....
    ...kPkkPPkkPk...
    ...kppppppppk...
    .kkpPPppppppqkk.
    kPppPpppppppqqPk
    .kppkwwppkwwpqk.
    .kppkkwppkkwpqk.
    kPpppppppppppqPk
    .kpppkkkkkkpqqk.
    .kqppkwkkwkpqqk.
    ..kqqqqqqqqqqk..
    .kqkkqkkkkqkkqk.
    .kk.kk....kk.kk.`,
  rival: `
    ................
    ......kkkk......
    .....kvvvvk.....
    ..kkkvvvvvvk....
    .kBBkVkkkkkkk...
    kBBBBkkwkkwk....
    kByBBksssssk....
    kBBBBbksssk.....
    kbBBbkvvvvvkk...
    .kbbkvvvvvvssk..
    ..kkkVbbbbkkk...
    ....kVvvvVk.....
    ....kVvkVVk.....
    ...kVVk.kVVk....
    ...kbbk.kbbk....
    ...kkkk.kkkk....`,
  chest: `
    ..2..........3..
    .222........333.
    ..2..........3..
    ...kkkkkkkkkk...
    ..k11BBBBBB11k..
    .k10BBBBBBBB01k.
    .k00bbbbbbbb00k.
    .k00bbk11kbb00k.
    .kkkkkk11kkkkkk.
    .k10BBk00kBB01k.
    .k00BBBkkBBB00k.
    .k00bbbbbbbb00k.
    .k00bbbbbbbb00k.
    .kkkkkkkkkkkkkk.
    ................
    ................`,
  drop: `
    ................
    ................
    ...2........3...
    ..222......333..
    ...2.kkkkkk.3...
    ....k111100k....
    ...k11100000k...
    ...k10000000k...
    ....k100000k....
    .....k1000k.....
    ......k00k......
    .......kk.......
    ................
    ................
    ................
    ................`,
  meat: `
    ................
    ................
    ................
    .........kk.kk..
    ........kwwkwwk.
    .....kkkkwwwwk..
    ...kkRRRkwwkk...
    ..kRRwRrrkk.....
    .kRRwRrrrrk.....
    .kRRRrrrrmk.....
    .krrrrrrmmk.....
    .krrrrmmmk......
    ..kmmmmkk.......
    ...kkkk.........
    ................
    ................`,
  refuge: `
    .....kkkkkk.....
    ...kkvvvvvvkk...
    ..kvvVVVVVVvvk..
    .kvVVVVwwVVVVvk.
    .kvVVVwwwwVVVvk.
    kvVVVwwwwwwVVVvk
    kvVVwwwwwwwwVVvk
    kvVVVVVwwVVVVVvk
    kvVVVVVwwVVVVVvk
    kvVVVVVwwVVVVVvk
    kvVVVVVwwVVVVVvk
    .kvVVVVwwVVVVvk.
    .kvVVVVVVVVVVvk.
    ..kvvVVVVVVvvk..
    ...kkvvvvvvkk...
    .....kkkkkk.....`,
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
  portcullis: `
    ....kkkkkkkk....
    ..kknnlnnlnnkk..
    .knnNkkkkkkNnnk.
    .knNkeNeeNekNnk.
    knNkeelkelkekNnk
    knnkNNlNNlNNknnk
    kNNkeelkelkekNNk
    kkkkkkkkkkkkkkkk
    kRRwwRRwwRRwwRRk
    krwwrrwwrrwwrrwk
    kkkkkkkkkkkkkkkk
    knnkeelkelkeknnk
    kNNkNNlNNlNNkNNk
    knnkeelkelkeknnk
    kNNkeelkelkekNNk
    kkkkkkkkkkkkkkkk`,
};
