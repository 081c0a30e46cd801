import { useEffect } from "react";

/** Safari plays only from a context that a click has started, so one is made early and kept. */
let audio: AudioContext | undefined;

function wake(): AudioContext {
  audio ??= new AudioContext();
  void audio.resume();
  return audio;
}

/** Lets each click or key on the page start the audio, or start it again after a phone has suspended it. */
export function usePrimedAudio(): void {
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["click", "keydown"])
      addEventListener(type, wake, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}

export function chime(): void {
  const context = wake();
  const at = context.currentTime;
  const tone = new OscillatorNode(context, { frequency: 660 });
  const volume = new GainNode(context);
  tone.frequency.setValueAtTime(880, at + 0.18);
  volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 0.9);
  tone.connect(volume).connect(context.destination);
  tone.start(at);
  tone.stop(at + 0.9);
}
