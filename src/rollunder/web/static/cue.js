// Telling a player, who may be looking anywhere, that the table waits for them.

import { byId } from "./dom.js";

const title = document.title;
let sound = null;
let wasAsked = false;

// A browser plays no sound until the page has been touched.
addEventListener("pointerdown", () => (sound ??= new AudioContext()), { once: true });

function chime() {
  const [tone, loudness] = [new OscillatorNode(sound, { frequency: 880 }), new GainNode(sound)];
  loudness.gain.setValueAtTime(0.15, sound.currentTime);
  loudness.gain.exponentialRampToValueAtTime(0.001, sound.currentTime + 0.4);
  tone.connect(loudness).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.4);
}

/** A run of questions for one player has one cue. */
export function cue(isAsked) {
  document.body.classList.toggle("asked", isAsked);
  document.title = isAsked ? `▶ Your move · ${title}` : title;
  if (isAsked && !wasAsked) {
    byId("editor").close();
    if (sound) {
      navigator.vibrate?.([150, 80, 150]);
      chime();
    }
  }
  wasAsked = isAsked;
}
