// The microphone: one spoken message, or hands-free mode, which speaks, listens and goes on.

import { sleep } from "./api.js";
import { button, fill, h, iconButton } from "./dom.js";

const TICK = 50;
const QUIETEST = 0.01; // Root mean square, of full scale.
const SHORTEST = 150; // Of sound, in milliseconds, before it counts as speech.
const PAUSE = 1500; // The silence that ends an utterance; it leaves time to think mid-sentence.
const LULL = 10_000; // Silence is thrown away this often, so none of it is sent.
const MOST_LULLS = 9;
const MOST_MISSES = 4;
const ENDINGS = ["quiz_end", "lesson_end"];
const FORMAT = new Audio().canPlayType("audio/ogg; codecs=opus") ? "ogg" : "wav";
const TROUBLE = {
  NotAllowedError: "The microphone is blocked. Allow it for this site in the browser, then try again.",
  NotFoundError: "No microphone was found.",
  NotReadableError: "The microphone is in use by another program.",
};

/** How much of a recording is speech, and how long ago that ended, from its loudness at each tick. */
export function speechIn(levels) {
  // The quietest tenth is the room itself, so a fan or a street is not taken for a voice.
  const room = levels.toSorted((a, b) => a - b)[Math.floor(levels.length / 10)];
  const loud = levels.map((level) => level > Math.max(3 * room, QUIETEST));
  return {
    spoke: loud.filter(Boolean).length * TICK >= SHORTEST,
    quiet: (loud.length - 1 - loud.lastIndexOf(true)) * TICK,
  };
}

/** Resolves to whether anyone spoke, once they pause, time is up or `done()` holds. */
function utterance(analyser, longest, done, show) {
  const [samples, levels, started] = [new Float32Array(analyser.fftSize), [], performance.now()];
  return new Promise((resolve) => {
    const timer = setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      levels.push(Math.hypot(...samples) / Math.sqrt(samples.length));
      show(Math.min(1, levels.at(-1) * 8));
      const { spoke, quiet } = speechIn(levels);
      if (done() || performance.now() - started > longest || quiet > (spoke ? PAUSE : LULL)) {
        clearInterval(timer);
        resolve(spoke);
      }
    }, TICK);
  });
}

export class Voice {
  #run = null; // While the microphone or hands-free mode is on: its audio context, and what was pressed.

  constructor(chat) {
    this.chat = chat;
    this.bar = h("div.voice", { hidden: true });
    this.mic = iconButton("mic", "Speak a message", () => this.#toggle(this.mic, (run) => this.#once(run)));
    this.free = iconButton("headset", "Hands-free quiz", () =>
      this.#toggle(this.free, (run) => this.#loop(run)),
    );
    this.buttons = [this.free, this.mic];
    this.buttons.forEach((each) => (each.ariaPressed = "false"));
  }

  async #toggle(pressed, work) {
    if (this.#run) return pressed === this.mic ? this.#run.hurry() : this.stop();
    const speech = this.chat.state?.speech;
    if (!speech) return;
    if (!speech.available) return this.chat.complain(speech.howToEnable);
    if (!navigator.mediaDevices)
      return this.chat.complain("Browsers offer the microphone only over HTTPS or on localhost.");
    const run = (this.#run = { audio: new AudioContext(), stopped: false, hurry() {} });
    pressed.ariaPressed = "true";
    const awake = navigator.wakeLock?.request().catch(() => null);
    try {
      await work(run);
    } catch (error) {
      this.chat.complain(TROUBLE[error.name] ?? error.message);
    }
    if (this.bar.matches(":focus-within")) pressed.focus();
    [this.#run, this.bar.hidden, pressed.ariaPressed] = [null, true, "false"];
    run.audio.close();
    (await awake)?.release();
  }

  stop() {
    if (!this.#run) return;
    this.#run.stopped = true;
    this.#show("thinking", "Stopping…");
    this.#run.hurry();
  }

  /** Say what is going on. `hurry` labels the button that cuts it short. */
  #show(state, text, hurry) {
    this.parts ??= [
      h("i"),
      h("span", { role: "status" }),
      button("chip", () => this.#run.hurry()),
      button("chip", () => this.stop(), "Turn off"),
    ];
    if (!this.bar.firstChild) fill(this.bar, this.parts);
    const [, words, skip] = this.parts;
    [words.textContent, skip.textContent, skip.hidden] = [text, hurry, !hurry];
    [this.bar.dataset.state, this.bar.hidden] = [state, false];
  }

  /** One utterance, or null for silence. The microphone is open only while this runs. */
  async #record(run) {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
    try {
      const analyser = new AnalyserNode(run.audio);
      run.audio.createMediaStreamSource(stream).connect(analyser);
      const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 48_000 });
      const clip = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
      let hurried = false;
      run.hurry = () => (hurried = true);
      run.turn = this.chat.seen;
      recorder.start();
      this.#show("listening", "Listening…", "Done");
      const longest = (this.chat.state.speech.maxSeconds - 2) * 1000;
      const meter = (level) => this.bar.style.setProperty("--level", level);
      const spoke = await utterance(analyser, longest, () => hurried || run.stopped, meter);
      recorder.stop();
      return (spoke || hurried) && !run.stopped ? await clip : null;
    } finally {
      stream.getTracks().forEach((track) => track.stop());
    }
  }

  /** The recording is kept, and sent again, until Viva can be reached or the learner gives up. */
  async #transcribe(run, clip, speak = "") {
    const tell = (notice) => this.#show("thinking", notice);
    tell("Working out what you said…");
    while (!run.stopped) {
      try {
        return await this.chat.api.stream(`chat/transcript?speak=${speak}`, clip, tell);
      } catch (error) {
        if (!error.temporary) throw error;
        tell(error.status ? error.message : "Connection lost. What you said is kept, and will be sent.");
        await sleep(2000);
      }
    }
    return {};
  }

  async #play(run, base64, caption = "Speaking…") {
    if (!base64 || run.stopped) return;
    const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    const source = new AudioBufferSourceNode(run.audio, {
      buffer: await run.audio.decodeAudioData(bytes.buffer),
    });
    source.connect(run.audio.destination);
    this.#show("speaking", caption, "Answer now");
    await new Promise((resolve) => {
      [source.onended, run.hurry] = [resolve, () => (source.stop(), resolve())];
      source.start();
    });
  }

  async #once(run) {
    const clip = await this.#record(run);
    if (run.stopped) return;
    const { text, missed } = clip
      ? await this.#transcribe(run, clip)
      : { missed: this.chat.state.speech.notCaught };
    if (run.stopped) return;
    if (text) this.chat.say(text, { heard: true, turn: run.turn });
    else this.chat.complain(missed);
  }

  /** Take a turn aloud, and resolve to whether to go on listening. */
  async #aloud(run, text, options) {
    this.#show("thinking", "Thinking…");
    const answer = await this.chat.say(text, { ...options, speak: FORMAT });
    if (answer?.voiceless) throw new Error(answer.voiceless);
    await this.#play(run, answer?.voice);
    return answer && !answer.finished && !ENDINGS.includes(answer.reply.messages.at(-1)?.move);
  }

  async #loop(run) {
    // Ask for the microphone first, so that a refusal starts no quiz.
    (await navigator.mediaDevices.getUserMedia({ audio: true })).getTracks().forEach((track) => track.stop());
    if (run.stopped) return;
    const [opening, label] =
      this.chat.asking || this.chat.learning
        ? ["/repeat", "Go on, hands-free"]
        : ["/quiz", "Quiz me, hands-free"];
    let going = await this.#aloud(run, opening, { label });
    for (let lulls = 0, misses = 0; going && !run.stopped;) {
      const clip = await this.#record(run);
      const { text, missed, voice } = clip ? await this.#transcribe(run, clip, FORMAT) : {};
      if (run.stopped) return;
      if (text)
        [going, lulls, misses] = [await this.#aloud(run, text, { heard: true, turn: run.turn }), 0, 0];
      else if (clip ? ++misses >= MOST_MISSES : ++lulls >= MOST_LULLS)
        throw new Error("I couldn't hear you, so hands-free mode is paused.");
      else if (missed) await this.#play(run, voice, missed);
    }
  }
}
