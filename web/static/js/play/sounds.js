// A few sounds, made from oscillators.

import { recall, remember } from '../memory.js';

/** @type {Record<string, {wave: OscillatorType, notes: number[], seconds: number, volume: number}>} Notes are in hertz. */
const SOUNDS = {
  step: { wave: 'triangle', notes: [110], seconds: 0.035, volume: 0.05 },
  bump: { wave: 'square', notes: [65], seconds: 0.07, volume: 0.04 },
  monster: { wave: 'sawtooth', notes: [147, 139], seconds: 0.13, volume: 0.06 },
  loot_found: { wave: 'square', notes: [988, 1319], seconds: 0.07, volume: 0.03 },
  treasure_found: { wave: 'triangle', notes: [659, 831, 988, 1319], seconds: 0.09, volume: 0.12 },
  descend: { wave: 'triangle', notes: [392, 330, 262, 196], seconds: 0.08, volume: 0.12 },
  count: { wave: 'sine', notes: [440], seconds: 0.12, volume: 0.12 },
  go: { wave: 'sine', notes: [880], seconds: 0.3, volume: 0.12 },
  won: { wave: 'triangle', notes: [523, 659, 784, 1047], seconds: 0.14, volume: 0.14 },
  lost: { wave: 'sawtooth', notes: [220, 185, 147], seconds: 0.2, volume: 0.05 },
};

/** @type {AudioContext | undefined} */
let audio;

function isMuted() {
  return recall('isMuted') !== undefined;
}

/** @param {string} name One that has no sound is passed over. */
export function sound(name) {
  if (!audio || isMuted() || !Object.hasOwn(SOUNDS, name)) return;
  const { wave, notes, seconds, volume } = SOUNDS[name];
  for (const [index, frequency] of notes.entries()) {
    const at = audio.currentTime + index * seconds;
    const [tone, level] = [new OscillatorNode(audio, { type: wave, frequency }), new GainNode(audio)];
    level.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + seconds);
    tone.connect(level).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}

function showSwitch() {
  for (const button of document.querySelectorAll('[data-action=sound]'))
    button.textContent = isMuted() ? 'Sound: off' : 'Sound: on';
}

export function switchSound() {
  remember('isMuted', isMuted() ? undefined : 'yes');
  showSwitch();
}

export function prepareSounds() {
  showSwitch();
  // A browser lets a page make sound only once the player has pressed something.
  for (const type of ['click', 'keydown', 'pointerup']) {
    addEventListener(type, ({ isTrusted }) => {
      if (!isTrusted || isMuted()) return;
      audio ??= new AudioContext();
      if (audio.state !== 'running') audio.resume().catch(() => undefined);
    });
  }
}
