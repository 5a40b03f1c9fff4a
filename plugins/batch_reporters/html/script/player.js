// Plays a picture's frames on its board. It starts at the last.

/** @import { Board } from "./board.js" */
/** @import { Tile } from "./types.js" */
import { paletteOf } from "./board.js";
import { block, say, words } from "./data.js";
import { html, iconButton, input, menu, showAction, titled } from "./dom.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
const UNTIMED_STEP_SECONDS = 0.4;
const LONGEST_PAUSE_SECONDS = 3;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @type {WeakMap<Element, Player>} */
const players = new WeakMap();

/** Steps the first player within this element, if it has one. @type {(within: Element, by: number) => void} */
export function stepPlayer(within, by) {
  const player = players.get(within.querySelector(".player") ?? within);
  player?.jump(player.step + by);
}

/** The keys step the first player within the element that has the focus. @param {KeyboardEvent} event */
export function onPlayerKey(event) {
  const within = /** @type {Element} */ (event.currentTarget);
  const isPlain = event.target === within && !(event.altKey || event.ctrlKey || event.metaKey);
  if (!isPlain || !STEPS[event.key] || !within.querySelector(".player")) return;
  event.preventDefault();
  stepPlayer(within, STEPS[event.key]);
}

/** @param {string} name */
function framesOf(name) {
  /** @type {[Partial<Tile>[], [string, number, number | null, number | null, number[], number[]][]]} */
  const [written, frames] = block(name);
  const palette = paletteOf(written);
  return frames.map(([caption, marked, time, focus, indexes, numbers]) => {
    return { caption, marked: marked > 0, time, focus, indexes, tiles: numbers.map((number) => palette[number]) };
  });
}

export class Player {
  step = 0;
  /** @type {number | undefined} */ #timer;

  /**
   * @param {Board} board
   * @param {Tile[]} start
   * @param {string} frames the name of their block
   * @param {string} firstCaption
   */
  constructor(board, start, frames, firstCaption = "") {
    this.board = board;
    this.start = start;
    this.tiles = [...start];
    this.frames = framesOf(frames);
    this.firstCaption = firstCaption;
    const last = this.frames.length;
    const oninput = () => this.jump(this.slider.valueAsNumber);
    /** @type {HTMLInputElement} */
    this.slider = input({ type: "range", min: 0, max: last, "aria-label": words.step, oninput });
    this.button = iconButton("play", () => (this.#timer ? this.#pause() : this.#play()));
    this.speed = menu(
      { "aria-label": words.speed },
      SPEEDS.map((speed) => [String(speed), `${speed}×`]),
      "1",
    );
    this.counter = html("span.counter");
    this.clock = html("span.clock");
    this.caption = html("span.caption");
    const buttons = [
      iconButton("toStart", () => this.jump(0)),
      iconButton("stepBack", () => this.jump(this.step - 1)),
      this.button,
      iconButton("stepOn", () => this.jump(this.step + 1)),
      iconButton("toEnd", () => this.jump(last)),
    ];
    const controls = html("div.controls", {}, html("span.buttons", {}, buttons), this.speed, this.clock);
    this.element = html("div.player", {}, this.slider, controls, html("p.moment", {}, this.caption, this.counter));
    players.set(this.element, this);
    this.#show(last);
  }

  /** A button for each frame that stands out. */
  markedSteps() {
    const jumps = this.frames.map(({ marked, caption }, index) => {
      if (!marked) return null;
      const onclick = () => this.jump(index + 1);
      return html("li", {}, html("button", { onclick }, html("b", {}, index + 1), html("span", {}, caption)));
    });
    return jumps.some(Boolean) && titled(words.markedSteps, html("ul.jumps", {}, jumps));
  }

  /** @param {number} step */
  jump(step) {
    this.#pause();
    this.#show(Math.max(0, Math.min(this.frames.length, step)));
  }

  #play() {
    if (this.step === this.frames.length) this.#show(0);
    showAction(this.button, "pause");
    this.#wait(performance.now());
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.button.dataset.action !== "play") showAction(this.button, "play");
  }

  /**
   * Each frame is due by the one before it, and not by the clock, so that slow drawing does not stretch the game.
   * @param {number} since
   */
  #wait(since) {
    if (this.step === this.frames.length || !this.element.isConnected) return this.#pause();
    const [before, next] = [this.step ? this.frames[this.step - 1].time : 0, this.frames[this.step].time];
    const gap =
      before === null || next === null ? UNTIMED_STEP_SECONDS : Math.min(next - before, LONGEST_PAUSE_SECONDS);
    const due = since + (1000 * gap) / Number(this.speed.value);
    this.#timer = setTimeout(() => {
      this.#show(this.step + 1);
      this.#wait(due);
    }, due - performance.now());
  }

  /** @param {number} step */
  #show(step) {
    if (step < this.step) [this.tiles, this.step] = [[...this.start], 0];
    for (const frame of this.frames.slice(this.step, step)) {
      for (const [n, index] of frame.indexes.entries()) this.tiles[index] = frame.tiles[n];
    }
    this.step = step;
    this.slider.valueAsNumber = step;
    const { caption = this.firstCaption, focus = null, time = null } = this.frames[step - 1] ?? {};
    this.board.show(this.tiles);
    this.board.light(focus === null ? [] : [focus]);
    this.counter.textContent = `${step} / ${this.frames.length}`;
    this.clock.textContent = time === null ? "" : say(words.seconds, { seconds: time });
    this.caption.textContent = caption;
    this.slider.setAttribute("aria-valuetext", `${step}: ${caption}`);
  }
}
