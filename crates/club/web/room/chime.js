// The projector's chime. It is made of sine waves, so there is no file to load.

const RISING = [659, 831, 988];
const BETWEEN_NOTES = 0.18;
const NOTE_RINGS = 1.6;

export class Chime {
  /** @type {AudioContext | null} */
  #audio = null;

  get isOn() {
    return this.#audio !== null;
  }

  /** A browser lets a page sound only after a press, so this must be called from one. */
  toggle() {
    void this.#audio?.close();
    this.#audio = this.#audio ? null : new AudioContext();
    this.ring(true);
  }

  /** @param {boolean} isRising a rule begins with a rising chime, and ends with a falling one */
  ring(isRising) {
    const audio = this.#audio;
    if (!audio) return;
    (isRising ? RISING : [...RISING].reverse()).forEach((frequency, index) => {
      const start = audio.currentTime + index * BETWEEN_NOTES;
      const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      volume.gain.setValueAtTime(0.3, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_RINGS);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + NOTE_RINGS);
    });
  }
}
