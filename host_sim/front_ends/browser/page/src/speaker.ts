// The buzzer as sound. A browser allows that only after a touch or a key.

import type { Board } from "./board";
import { byId } from "./dom";
import { read, write } from "./storage";

const LOUDNESS = 0.04;
const BUFFER_S = 0.02; // a shorter one costs much more CPU
const FADE_S = 0.002; // against clicks

export function setUpSpeaker(board: Board): void {
  const mute = byId("mute");
  let muted = read("muted") !== null;
  let hertz = 0;
  let audio: { context: AudioContext; wave: OscillatorNode; volume: GainNode } | undefined;

  function sound(): void {
    mute.setAttribute("aria-pressed", String(muted));
    if (!audio) return;
    const { context, wave, volume } = audio;
    const audible = hertz > 0 && hertz < context.sampleRate / 2 && !muted;
    if (audible) wave.frequency.value = hertz;
    volume.gain.setTargetAtTime(audible ? LOUDNESS : 0, context.currentTime, FADE_S);
  }

  function wake(): void {
    if (muted || !window.AudioContext) return;
    if (!audio) {
      const context = new AudioContext({ latencyHint: BUFFER_S });
      const wave = new OscillatorNode(context, { type: "square" });
      const volume = new GainNode(context, { gain: 0 });
      wave.connect(volume).connect(context.destination);
      wave.start();
      audio = { context, wave, volume };
      sound();
    }
    if (audio.context.state !== "running") audio.context.resume();
  }

  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake);
  mute.onclick = () => {
    muted = !muted;
    write("muted", muted ? "yes" : null);
    wake();
    sound();
  };
  board.on("hertz", (tone) => {
    hertz = tone;
    byId("buzzer").classList.toggle("sounding", tone > 0);
    sound();
  });
  sound();
}
