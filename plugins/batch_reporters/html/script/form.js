// Where the teacher decides.

/** @import { Decision, Student } from "./types.js" */
import { distinct, say, words } from "./data.js";
import {
  checkpoint,
  decide,
  decideForAll,
  decisionOf,
  isEmpty,
  isFinal,
  NO_DECISION,
  onDecision,
} from "./decisions.js";
import { fill, html, input, menu, textButton } from "./dom.js";
import { ALL_TESTS, gradesOf, points, TOTAL, titleOf } from "./students.js";
import { decisionsInWords, mostOf, totalOf, wasLate } from "./totals.js";

/** Each form's way to show the decision as it is now, which an undo or another tab may have changed. @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();
onDecision(() => {
  for (const form of document.querySelectorAll("form")) refreshers.get(form)?.();
});

/** What one score for several answers may be for. With no part by hand, the tests are the whole work. @param {Student} student */
export const wholesOf = (student) =>
  gradesOf(student, TOTAL).some((grade) => grade.isByHand) ? [ALL_TESTS, TOTAL] : [TOTAL];

/**
 * A form for one of these `targets`: at first one that has a decision. Each key that is typed counts at once.
 * @type {(student: Student, targets: string[], shown: Student[], onChange?: () => void) => HTMLElement}
 */
export function decisionForm(student, targets, shown, onChange = () => {}) {
  const first = targets.find((each) => decisionOf(student, each).score !== null) ?? targets[0];
  const [place, onPaper] = [html("div"), html("div.on-paper")];
  /** @type {Fields} */
  let fields;
  const open = () => {
    fields = new Fields(student, choice.value, onChange);
    fill(place, fields.element(shown));
    refresh();
  };
  const refresh = () => {
    fields.refresh();
    fill(
      onPaper,
      decisionsInWords(student).map((line) => html("p", {}, line)),
    );
  };
  const choice = menu(
    { name: "target", onchange: open },
    targets.map((each) => [each, titleOf(each)]),
    first,
  );
  open();
  const about = targets.length > 1 ? choice : html("span", {}, titleOf(first));
  const head = html(targets.length > 1 ? "label.target" : "p.target", {}, html("b", {}, words.decision), about);
  const form = html("form.decision", { "aria-label": `${words.decision}: ${student.name}` }, head, place, onPaper);
  refreshers.set(form, refresh);
  return form;
}

/** The fields for one target. A score that is refused counts for nothing, and leaves the decision as it was. */
class Fields {
  #score = input({ name: "score", inputmode: "decimal", autocomplete: "off", size: 5 });
  #mark = input({ name: "mark", list: "marks", autocomplete: "off", size: 5 });
  #comment = input({ name: "comment" });
  #excused = input({ name: "excused", type: "checkbox" });
  #problem = html("p.problem", { role: "status" });
  #follows = html("p.follows");
  #bonus = textButton("bonus", () => this.#decide({ score: this.#number() }));
  #confirm = textButton("confirm", () => this.#decide({}));
  #remove = textButton("remove", () => {
    this.#score.value = "";
    this.#decide(NO_DECISION);
  });
  /** Undoes the keys that were typed on the way to a score that is refused, such as the 1 of 12. @type {(() => void) | undefined} */
  #takeBack;

  /** @param {Student} student @param {string} target @param {() => void} onChange */
  constructor(student, target, onChange) {
    this.student = student;
    this.target = target;
    this.onChange = onChange;
    this.most = Number(points(mostOf(student, target)));
    this.#score.oninput = () => this.#onScore();
    this.#score.onblur = () => {
      this.#takeBack = undefined;
    };
    this.#mark.oninput = () => this.#decide({ mark: this.#mark.value.trim() });
    this.#comment.oninput = () => this.#decide({ comment: this.#comment.value.trim() });
    this.#excused.oninput = () => this.#decide({ excused: this.#excused.checked });
  }

  /** @param {Student[]} shown */
  element(shown) {
    const others = distinct(shown).filter((each) => gradesOf(each, this.target).length > 0);
    const isWhole = this.target === TOTAL;
    const next = html("button.action", {}, words.next);
    return html(
      "div.fields",
      {},
      html("label", {}, say(words.scoreOf, { most: this.most }), this.#score),
      isWhole && html("label", {}, words.mark, this.#mark),
      html("label.comment", {}, words.comment, this.#comment),
      isWhole && wasLate(this.student) && html("label.excuse", {}, this.#excused, words.excuse),
      this.#problem,
      this.#follows,
      html(
        "div.actions",
        {},
        this.#bonus,
        this.#confirm,
        this.#remove,
        next,
        others.length > 1 && this.#forAll(others),
      ),
    );
  }

  /** Shows the decision, but leaves alone the teacher's own spelling of it, and a score that is yet to be mended. */
  refresh() {
    const now = decisionOf(this.student, this.target);
    if (this.#score.validity.valid && this.#number() !== now.score) this.#score.value = String(now.score ?? "");
    if (this.#mark.value.trim() !== now.mark) this.#mark.value = now.mark;
    if (this.#comment.value.trim() !== now.comment) this.#comment.value = now.comment;
    this.#excused.checked = now.excused;

    const refusal = this.#refusal();
    const { score, isWhole } = totalOf(this.student);
    this.#score.setCustomValidity(refusal);
    fill(this.#problem, refusal || (now.mark && !isWhole && words.markAlone));
    const values = { score: points(score), most: points(this.student.most) };
    fill(this.#follows, say(isWhole ? words.totalFollows : words.totalSoFar, values));
    this.#bonus.hidden = refusal !== words.aboveMaximum;
    this.#confirm.hidden = !now.stale;
    this.#remove.hidden = isEmpty(now);
  }

  #number() {
    const text = this.#score.value.trim().replace(",", ".");
    return /^(\d{1,9}\.?\d*|\.\d+)$/.test(text) ? Number(text) : null;
  }

  /** Why what is typed is no score, if it is none. A bonus that was given is one. */
  #refusal() {
    const number = this.#number();
    if (number === null) return this.#score.value.trim() ? words.notAScore : "";
    return number > this.most && number !== decisionOf(this.student, this.target).score ? words.aboveMaximum : "";
  }

  #onScore() {
    this.#takeBack ??= checkpoint(this.student, this.target);
    const refusal = this.#refusal();
    this.#score.setCustomValidity(refusal);
    if (refusal) this.#takeBack();
    else this.#decide({ score: this.#number() });
  }

  /** @param {Partial<Decision>} values */
  #decide(values) {
    decide(this.student, this.target, values);
    this.onChange();
  }

  /** @param {Student[]} shown */
  #forAll(shown) {
    const outcome = html("span", { role: "status" });
    const give = () => {
      if (!this.#score.reportValidity()) return;
      const typed = decisionOf(this.student, this.target);
      const takers = shown.filter((each) => lacks(each, this.target, typed));
      fill(outcome, isEmpty(typed) ? words.fillInFirst : takers.length === 0 && words.allHaveOne);
      if (isEmpty(typed) || takers.length === 0) return;
      decideForAll(takers.map((each) => [each, this.target, missingFrom(decisionOf(each, this.target), typed)]));
    };
    return html("span.actions", {}, textButton("forAll", give), outcome);
  }
}

/** Whether the student can be given this decision with none of theirs changed or overruled. @type {(student: Student, target: string, given: Decision) => boolean} */
function lacks(student, target, given) {
  const own = decisionOf(student, target);
  if (own.stale) return false;
  if (!isFinal(given)) return !own.comment;
  if (given.score === null && !given.mark) return !own.excused;
  const parts = given.score === null ? [] : gradesOf(student, target).map((grade) => grade.puzzle);
  const isTest = parts.some((part) => gradesOf(student, ALL_TESTS).some((grade) => grade.puzzle === part));
  const rivals = [TOTAL, ...(isTest ? [ALL_TESTS] : []), ...parts];
  const hasScore = given.score !== null && rivals.some((each) => decisionOf(student, each).score !== null);
  return !hasScore && !own.mark;
}

/** @type {(own: Decision, given: Decision) => Decision} */
const missingFrom = (own, given) => ({
  score: own.score ?? given.score,
  mark: own.mark || given.mark,
  comment: own.comment || given.comment,
  excused: own.excused || given.excused,
});
