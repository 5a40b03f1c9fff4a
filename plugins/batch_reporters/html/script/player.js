// Plays a picture's frames on its board. It starts at the last.

const SPEEDS = [0.5, 1, 2, 4, 8];
const UNTIMED_STEP_SECONDS = 0.4;
const LONGEST_PAUSE_SECONDS = 3;

function framesOf(picture) {
  const [written, frames] = block(picture.frames);
  const palette = paletteOf(written);
  return frames.map(([caption, marked, time, focus, indexes, numbers]) => (
    { caption, marked: marked > 0, time, focus, indexes, tiles: numbers.map((number) => palette[number]) }
  ));
}

class Player {
  constructor(picture, board, tiles) {
    Object.assign(this, { picture, board, start: tiles, frames: framesOf(picture), step: 0, timer: null });
    const last = this.frames.length;
    const oninput = () => this.jump(this.slider.valueAsNumber);
    this.slider = html("input", { type: "range", min: 0, max: last, "aria-label": words.step, oninput });
    this.button = iconButton("play", () => (this.timer ? this.pause() : this.play()));
    const speeds = SPEEDS.map((speed) => html("option", { value: speed, selected: speed === 1 ? "" : null }, `${speed}×`));
    this.speed = html("select", { "aria-label": words.speed }, speeds);
    [this.counter, this.clock, this.caption] = [html("span.counter"), html("span.clock"), html("span.caption")];
    const buttons = [
      iconButton("toStart", () => this.jump(0)),
      iconButton("stepBack", () => this.jump(this.step - 1)),
      this.button,
      iconButton("stepOn", () => this.jump(this.step + 1)),
      iconButton("toEnd", () => this.jump(last)),
    ];
    const controls = html("div.controls", {}, html("span.buttons", {}, buttons), this.speed, this.clock);
    const moment = html("p.moment", {}, this.caption, this.counter);
    this.element = Object.assign(html("div.player", {}, this.slider, controls, moment), { player: this });
    this.show(last);
  }

  // A button for each frame that stands out.
  markedSteps() {
    const jumps = this.frames.map((frame, index) => frame.marked && html("li", {},
      html("button", { onclick: () => this.jump(index + 1) }, html("b", {}, index + 1), html("span", {}, frame.caption))));
    return jumps.some(Boolean) && titled(words.markedSteps, html("ul.jumps", {}, jumps));
  }

  jump(step) {
    this.pause();
    this.show(Math.max(0, Math.min(this.frames.length, step)));
  }

  play() {
    if (this.step === this.frames.length) this.show(0);
    showAction(this.button, "pause");
    this.wait(performance.now());
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    if (this.button.dataset.action !== "play") showAction(this.button, "play");
  }

  // Each frame is due by the one before it, and not by the clock, so that slow drawing does not stretch the game.
  wait(since) {
    if (this.step === this.frames.length || !this.element.isConnected) return this.pause();
    const [before, next] = [this.step ? this.frames[this.step - 1].time : 0, this.frames[this.step].time];
    const gap = before === null || next === null ? UNTIMED_STEP_SECONDS : Math.min(next - before, LONGEST_PAUSE_SECONDS);
    const due = since + (1000 * gap) / this.speed.value;
    this.timer = setTimeout(() => {
      this.show(this.step + 1);
      this.wait(due);
    }, due - performance.now());
  }

  show(step) {
    if (!this.tiles || step < this.step) [this.tiles, this.step] = [[...this.start], 0];
    for (const frame of this.frames.slice(this.step, step)) {
      frame.indexes.forEach((index, n) => (this.tiles[index] = frame.tiles[n]));
    }
    this.step = this.slider.value = step;
    const { caption = this.picture.caption ?? "", focus = null, time = null } = this.frames[step - 1] ?? {};
    this.board.show(this.tiles);
    this.board.light(focus === null ? [] : [focus]);
    this.counter.textContent = `${step} / ${this.frames.length}`;
    this.clock.textContent = time === null ? "" : say(words.seconds, { seconds: time });
    this.caption.textContent = caption;
    this.slider.setAttribute("aria-valuetext", `${step}: ${caption}`);
  }
}
