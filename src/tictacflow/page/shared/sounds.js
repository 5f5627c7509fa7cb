// Quiet sounds, made of a few plain tones each.

import { keep, recall } from "./storage.js";

const MUTED = "muted";
const VOLUME = 0.09;

/** @typedef {[start: number, length: number, hertz: number, finalHertz?: number]} Tone In seconds. */

/** @satisfies {Record<string, Tone[]>} */
const SOUNDS = {
  X: [
    [0, 0.07, 587],
    [0.11, 0.09, 784],
  ],
  O: [[0, 0.2, 349, 523]],
  stone: [[0, 0.05, 1100, 240]],
  vanish: [[0.2, 0.3, 880, 220]],
  win: [
    [0.35, 0.16, 523],
    [0.47, 0.16, 659],
    [0.59, 0.16, 784],
    [0.71, 0.55, 1047],
  ],
  loss: [
    [0.35, 0.22, 392],
    [0.57, 0.4, 311],
  ],
  draw: [
    [0.35, 0.15, 440],
    [0.55, 0.25, 440],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

export function soundIsOn() {
  return !recall(MUTED);
}

export function toggleSound() {
  keep(MUTED, soundIsOn());
  playSound("O");
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // A browser would hold back what is played before the first press, and then play it all at once.
  const mayPlay = navigator.userActivation?.hasBeenActive !== false && "AudioContext" in window;
  if (!mayPlay || !soundIsOn() || document.hidden) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {}); // There may be no loudspeaker.
  for (const tone of SOUNDS[name]) playTone(audio, tone);
}

/**
 * @param {AudioContext} context
 * @param {Tone} tone
 */
function playTone(context, [delay, length, hertz, finalHertz = hertz]) {
  const start = context.currentTime + delay;
  const wave = new OscillatorNode(context, { type: "triangle" });
  const loudness = new GainNode(context, { gain: 0 });
  wave.frequency.setValueAtTime(hertz, start);
  wave.frequency.exponentialRampToValueAtTime(finalHertz, start + length);
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(VOLUME, start + 0.005); // A sudden start would click.
  loudness.gain.exponentialRampToValueAtTime(0.001, start + length);
  wave.connect(loudness).connect(context.destination);
  wave.start(start);
  wave.stop(start + length);
}
