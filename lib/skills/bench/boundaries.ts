// Finds where a skill's answer turns, by moving one value or one time of a test patient. The cases
// come with no expected answer: one taken from the skill would agree with it whatever it said.
import { MINUTE } from '../../language/calendar';
import { Mistake } from '../../language/mistake';
import { parse } from '../../language/syntax/parse';
import type { ConceptHeading } from '../../mapping/standard';
import { sentenceCase } from '../../present/format';
import { skillsOf } from '../local';
import type { Skill, TestFact, TestPatient } from '../types';
import { conceptsUnder, finderOf, nodesOf, skillsUnder } from '../uses';
import { momentWords, shownUnit } from '../words';
import { answersFor, type Answer, type Bench, type Section } from './run';
import { offsetOf, readWhen, spellOffset, writeWhen } from './times';

const MOST_STARTING_PATIENTS = 8;
const MOST_ROWS_MOVED = 4;
const MOST_TRIES = 6000;
const MOST_TURNS = 8;
/** An answer with more values than this along one knob is a quantity, and not a grade. */
const MOST_GRADES = 8;
const STRETCHES = [0.1, 0.25, 0.5, 2, 4, 10];
const OLDEST = 110;
const WHOLE_UNITS = ['points', 'level'];

export interface BoundaryCase extends TestPatient {
  /** The same for the cases on either side of one threshold. */
  boundary: string;
}

/** One thing about one patient that can be moved, in whole steps. */
interface Knob {
  about: string;
  tries: number[];
  /** The steps that are the skill's own thresholds. */
  stated: number[];
  /** Whether a turn between two tries is followed until they are neighbours. */
  narrows: boolean;
  /** The same for one threshold, however finely a patient's value is written. */
  nameOf(step: number): string;
  at(step: number): TestPatient;
}

interface Thresholds {
  numbers: string[];
  durations: number[];
}

function thresholdsOf(skills: Skill[]): Thresholds {
  const nodes = skills
    .flatMap(({ expression, parts = [], parameters = [] }) => [
      expression,
      ...parts.map((part) => part.expression),
      ...parameters.map((parameter) => parameter.default),
    ])
    .flatMap((text) => nodesOf(parse(text)));
  const spelt = (kind: 'number' | 'duration') => [
    ...new Set(nodes.flatMap((node) => (node.kind === kind ? node.spelling : []))),
  ];
  return {
    numbers: spelt('number'),
    durations: spelt('duration').flatMap((d) => offsetOf(d) ?? []),
  };
}

function withNeighbours(steps: number[]): number[] {
  return [...new Set(steps.flatMap((step) => [step - 1, step, step + 1]))].sort((a, b) => a - b);
}

function changed(patient: TestPatient, place: number, fact: TestFact, name: string): TestPatient {
  return { ...patient, name, expect: '', facts: patient.facts.with(place, fact) };
}

/** As finely as the value and the thresholds of about its size are written. */
function placesFor(value: string, { unit = '' }: ConceptHeading, { numbers }: Thresholds): number {
  const size = Number(value);
  const near = numbers.filter((each) => Number(each) >= size / 10 && Number(each) <= size * 10);
  const written = [value, ...near].map((each) => each.split('.')[1]?.length ?? 0);
  const least = size < 20 && !WHOLE_UNITS.includes(unit) ? 1 : 0;
  return Math.min(Math.max(least, ...written), 3);
}

function ageKnob(patient: TestPatient, place: number, own: Thresholds): Knob {
  const stated = own.numbers.map(Number).filter(Number.isInteger);
  return {
    about: 'age',
    tries: withNeighbours([1, ...stated, OLDEST]).filter((age) => age >= 0 && age <= OLDEST),
    stated,
    narrows: true,
    nameOf: (age) => `age ${age}`,
    at: (age) => changed(patient, place, { concept: 'age', value: String(age) }, `Aged ${age}`),
  };
}

function rowKnobs(
  patient: TestPatient,
  place: number,
  concept: ConceptHeading,
  { own, all }: Record<'own' | 'all', Thresholds>,
): Knob[] {
  const fact = patient.facts[place]!;
  const { rows = [] } = fact;
  const label = sentenceCase(concept.label);
  const minutesOf = (when: string) => (offsetOf(readWhen(when)?.from ?? '') ?? 0) / MINUTE;
  const anchors = patient.facts.flatMap((each) => each.rows ?? []).map((r) => minutesOf(r.when));

  return rows.slice(0, MOST_ROWS_MOVED).flatMap((row, position) => {
    const moved = (change: object, name: string) =>
      changed(patient, place, { ...fact, rows: rows.with(position, { ...row, ...change }) }, name);
    const knobs: Knob[] = [];
    if (concept.kind === 'measurement' && row.value && Number.isFinite(Number(row.value))) {
      const places = placesFor(row.value, concept, own);
      const stepOf = (value: string | number) => Math.round(Number(value) * 10 ** places);
      const stated = own.numbers.map(stepOf);
      const stretched = [1, ...STRETCHES].map((factor) => stepOf(Number(row.value) * factor));
      knobs.push({
        about: concept.name,
        // Sources write 0 for a test that failed, so no patient has one.
        tries: withNeighbours([...stated, ...stretched]).filter((step) => step > 0),
        stated,
        narrows: true,
        nameOf: (step) => `${concept.name} ${step / 10 ** places}`,
        at(step) {
          const value = (step / 10 ** places).toFixed(places);
          return moved({ value }, `${label} of ${value} ${shownUnit(concept.unit) ?? ''}`.trim());
        },
      });
    }
    const when = readWhen(row.when);
    if (when && !when.to && !when.known) {
      const spans = ({ durations }: Thresholds) =>
        durations.flatMap((d) => [-d / MINUTE, d / MINUTE]);
      const others = anchors.filter((anchor) => anchor !== minutesOf(row.when));
      const edges = [0, ...others].flatMap((anchor) => spans(all).map((span) => anchor + span));
      knobs.push({
        about: `time of ${concept.name}`,
        tries: withNeighbours([0, ...edges]),
        stated: [0, ...spans(own)],
        narrows: false,
        nameOf: (step) => `${concept.name} at ${spellOffset(step * MINUTE)}`,
        at(step) {
          const from = spellOffset(step * MINUTE);
          return moved({ when: writeWhen({ from }) }, `${label} ${momentWords(from)}`);
        },
      });
    }
    return knobs;
  });
}

function knobsFor(bench: Bench, patients: TestPatient[]): Knob[] {
  const find = finderOf(skillsOf(bench.library));
  const skill = find(bench.name)!;
  const own = thresholdsOf([skill]);
  const all = thresholdsOf([skill, ...skillsUnder(skill, find)]);
  const read = conceptsUnder(skill, find);
  const knobs = patients.slice(0, MOST_STARTING_PATIENTS).flatMap((patient) =>
    patient.facts.flatMap((fact, place) => {
      if (fact.concept === 'age') return ageKnob(patient, place, own);
      const concept = bench.concepts.find(({ name }) => name === fact.concept);
      return concept && read.includes(concept.name)
        ? rowKnobs(patient, place, concept, { own, all })
        : [];
    }),
  );
  let tries = 0;
  return knobs.filter((knob) => (tries += knob.tries.length) <= MOST_TRIES);
}

/** The answer differs between `low` and `high`. */
interface Turn {
  knob: Knob;
  low: number;
  high: number;
  isLikeLow(answer: Answer | Mistake): boolean;
}

function turnsOf(knob: Knob, answers: (Answer | Mistake)[]): Turn[] {
  if (answers.some((answer) => answer instanceof Mistake)) return [];
  const isQuantity =
    answers.some((answer) => typeof answer === 'number' && !Number.isInteger(answer)) ||
    new Set(answers.map((answer) => JSON.stringify(answer))).size > MOST_GRADES;
  // A quantity changes all the way, so it turns only where it becomes unknown.
  const gradeOf = (answer: Answer | Mistake) =>
    JSON.stringify(isQuantity ? answer === null : answer);
  return knob.tries.slice(1).flatMap((high, place) => {
    const low = knob.tries[place]!;
    const isLikeLow = (answer: Answer | Mistake) => gradeOf(answer) === gradeOf(answers[place]!);
    const isFollowed = knob.narrows || high - low === 1;
    return isFollowed && !isLikeLow(answers[place + 1]!) ? [{ knob, low, high, isLikeLow }] : [];
  });
}

/** Halves every gap at once, until the two sides of each turn are neighbours. */
async function narrow(bench: Bench, turns: Turn[], section: Section): Promise<void> {
  for (;;) {
    const open = turns.filter(({ low, high }) => high - low > 1);
    if (open.length === 0) return;
    const middles = open.map(({ low, high }) => Math.floor((low + high) / 2));
    const tried = open.map(({ knob }, place) => knob.at(middles[place]!));
    const answers = await answersFor(bench, tried, section);
    for (const [place, turn] of open.entries()) {
      turn[turn.isLikeLow(answers[place]!) ? 'low' : 'high'] = middles[place]!;
    }
  }
}

function isStated({ knob, low, high }: Turn): boolean {
  return knob.stated.includes(low) || knob.stated.includes(high);
}

/** All that lie at the skill's own numbers, then one for each other thing that turns the answer. */
function mostTelling(turns: Turn[]): Map<string, Turn> {
  const chosen = new Map<string, Turn>();
  for (const turn of turns.toSorted((a, b) => Number(isStated(b)) - Number(isStated(a)))) {
    const { knob, low, high } = turn;
    const edge = knob.stated.includes(high)
      ? `from ${knob.nameOf(high)}`
      : `past ${knob.nameOf(low)}`;
    const key = isStated(turn) ? edge : knob.about;
    if (!chosen.has(key)) chosen.set(key, turn);
  }
  return chosen;
}

/**
 * A patient on each side of each threshold that `patients` can be moved across, but for those in
 * `covered`. The skill must pass the checker.
 */
export async function boundaryCases(
  bench: Bench,
  patients: TestPatient[],
  { section, covered = [] }: { section: Section; covered?: string[] },
): Promise<BoundaryCase[]> {
  const knobs = knobsFor(bench, patients);
  const tried = knobs.flatMap((knob) => knob.tries.map((step) => knob.at(step)));
  const answers = await answersFor(bench, tried, section);
  const turns = knobs.flatMap((knob) => turnsOf(knob, answers.splice(0, knob.tries.length)));
  await narrow(bench, turns, section);
  return [...mostTelling(turns)]
    .filter(([boundary]) => !covered.includes(boundary))
    .slice(0, MOST_TURNS)
    .flatMap(([boundary, { knob, low, high }]) =>
      [low, high].map((step) => ({ ...knob.at(step), boundary })),
    );
}
