// The buzzers as sound. A browser allows that only after a touch or a key.

import type { Board } from "./board";
import { byId } from "./dom";
import { read, write } from "./storage";

const LOUDNESS = 0.04;
const BUFFER_S = 0.02; // a shorter one costs much more CPU
const FADE_S = 0.002; // against clicks

interface Buzzer {
  hertz: number;
  nodes?: { wave: OscillatorNode; volume: GainNode };
}

const buzzers: Buzzer[] = [];
let context: AudioContext | undefined;
let muted = false;

function sound(buzzer: Buzzer): void {
  if (!context) return;
  if (!buzzer.nodes) {
    const wave = new OscillatorNode(context, { type: "square" });
    const volume = new GainNode(context, { gain: 0 });
    wave.connect(volume).connect(context.destination);
    wave.start();
    buzzer.nodes = { wave, volume };
  }
  const { wave, volume } = buzzer.nodes;
  const audible = buzzer.hertz > 0 && buzzer.hertz < context.sampleRate / 2 && !muted;
  if (audible) wave.frequency.value = buzzer.hertz;
  volume.gain.setTargetAtTime(audible ? LOUDNESS : 0, context.currentTime, FADE_S);
}

function wake(): void {
  if (muted || !window.AudioContext) return;
  if (!context) {
    context = new AudioContext({ latencyHint: BUFFER_S });
    buzzers.forEach(sound);
  }
  if (context.state !== "running") context.resume();
}

export function connectSpeaker(board: Board): void {
  const buzzer: Buzzer = { hertz: 0 };
  buzzers.push(buzzer);
  board.on("hertz", (hertz) => {
    buzzer.hertz = hertz;
    sound(buzzer);
  });
}

export function setUpSpeaker(): void {
  const mute = byId("mute");
  muted = read("muted") !== null;
  mute.setAttribute("aria-pressed", String(muted));
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake);
  mute.onclick = () => {
    muted = !muted;
    mute.setAttribute("aria-pressed", String(muted));
    write("muted", muted ? "yes" : null);
    wake();
    buzzers.forEach(sound);
  };
}
