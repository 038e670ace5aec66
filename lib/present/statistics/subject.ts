import type { Inline } from '../../documents/model';
import { fact, prose, series } from '../../documents/prose';
import { withColumnLabels } from '../../study/check/check';
import type { Estimate } from '../../study/kinds/fields';
import type { NameReading, StudyReading } from '../../study/reading';
import type { Precision, StatisticalResult } from '../../study/results';
import { labelOf, type StatisticalAnalysis, type StudySpec } from '../../study/spec';
import type { PathSegment } from '../fact-path';
import { NOT_AVAILABLE, formatCount, formatP } from '../format';
import { orderOf } from '../table-one';
import { formatPlain, inCell, inSentence, statedP, type Scale } from './numbers';
import { singlesOutFirstTerm } from './titles';

type Kind = StatisticalResult['kind'];
type Noun = StudyReading['noun'];

export const PATIENTS = { one: 'patient', many: 'patients' };
export const EVENTS = { one: 'event', many: 'events' };
export const NOT_SHOWN = 'Not shown';

export interface StatisticsInput<Result = StatisticalResult> {
  name: string;
  result: Result;
  /** The study as it was run. */
  spec: StudySpec;
  reading: StudyReading;
  precision: Precision;
}

const FIGURES_NAMED = 3;

/** "was a and b", or for many figures "ranged from a to z". */
export function wasOrRanged(figures: { size: number; words: Inline[] }[]): Inline[] {
  if (figures.length <= FIGURES_NAMED)
    return prose`was ${series(figures.map(({ words }) => words))}`;
  const bySize = figures.toSorted((a, b) => a.size - b.size);
  return prose`ranged from ${bySize[0]!.words} to ${bySize.at(-1)!.words}`;
}

/** One result, with the words for its names. Paths start from the result. */
export class Subject<Of extends Kind = Kind> {
  readonly result: Extract<StatisticalResult, { kind: Of }>;
  /** Empty if the study no longer holds this analysis. */
  readonly settings: Partial<Extract<StatisticalAnalysis, { kind: Of }>>;
  private readonly labelled: StudySpec;

  constructor(private readonly input: StatisticsInput<Subject<Of>['result']>) {
    const { name, result, spec, reading } = input;
    const analysis = Object.hasOwn(spec.analyses, name) ? spec.analyses[name] : undefined;
    this.result = result;
    this.settings = (analysis?.kind === result.kind ? analysis : {}) as typeof this.settings;
    this.labelled = withColumnLabels(spec, reading);
  }

  /** "30 stays from 30 patients" are 30 patients. */
  get noun(): Noun {
    const { entries, patients } = this.result;
    const { noun } = this.input.reading;
    return entries !== null && entries === patients ? PATIENTS : noun;
  }

  /** Among those who were left out, a patient may have had several. */
  get leftOutNoun(): Noun {
    const { noun } = this.input.reading;
    return noun.many === 'records' ? this.noun : noun;
  }

  get singlesOutFirstTerm(): boolean {
    return singlesOutFirstTerm(this.input.spec, this.input.name);
  }

  label(name: string): string {
    return labelOf(this.labelled, name);
  }

  quoted(name: string): string {
    return `“${this.label(name)}”`;
  }

  meaning(name: string): NameReading | undefined {
    const { names } = this.input.reading;
    return Object.hasOwn(names, name) ? names[name] : undefined;
  }

  /** "Creatinine (mg/dL)" */
  labelWithUnit(name: string): string {
    const [label, unit] = [this.label(name), this.meaning(name)?.unit];
    return unit && !label.includes(`(${unit})`) ? `${label} (${unit})` : label;
  }

  /** In the order of Table 1, each with its place in the result. */
  inOrder<Item extends { level?: string }>(variable: string, items: Item[]): [Item, number][] {
    const order = orderOf(this.input.reading, variable);
    return items
      .map((item, place): [Item, number] => [item, place])
      .sort(([a], [b]) => order(a.level ?? '', b.level ?? ''));
  }

  fact(path: PathSegment[], text: string): Inline {
    return fact(['analyses', this.input.name, ...path], text);
  }

  count(path: PathSegment[], value: number | null): Inline {
    return this.fact(path, formatCount(value, this.input.precision));
  }

  amount(path: PathSegment[], value: number | null, noun = this.noun): Inline[] {
    if (value === null) return prose`${this.fact(path, 'a hidden number')} of ${noun.many}`;
    return prose`${this.count(path, value)} ${value === 1 ? noun.one : noun.many}`;
  }

  estimate(path: PathSegment[], value: Estimate, scale: Scale): Inline {
    return this.fact(path, inSentence(value, scale));
  }

  cell(path: PathSegment[], value: Estimate | null | undefined, scale: Scale): Inline | string {
    return value ? this.fact(path, inCell(value, scale)) : NOT_AVAILABLE;
  }

  p(path: PathSegment[], value: number): Inline {
    return this.fact(path, statedP(value));
  }

  pCell(path: PathSegment[], value: number | null | undefined): Inline | string {
    return typeof value === 'number' ? this.fact(path, formatP(value)) : NOT_AVAILABLE;
  }

  /** What follow-up is counted in, if the study or the dataset says. */
  get timeUnit(): string | undefined {
    const { time, timeUnit } = this.settings as { time?: string; timeUnit?: string };
    return timeUnit ?? (time === undefined ? undefined : this.meaning(time)?.unit);
  }

  get timeTitle(): string {
    const { time } = this.settings as { time?: string };
    const unit = this.timeUnit ?? (time === undefined ? undefined : `as in ${this.quoted(time)}`);
    return unit ? `Time (${unit})` : 'Time';
  }

  /** "365 days". A unit that nobody has stated is never guessed. */
  duration(path: PathSegment[], value: number): Inline[] {
    const { time } = this.settings as { time?: string };
    const unit = this.timeUnit ?? `units of ${time === undefined ? 'time' : this.quoted(time)}`;
    const word = value === 1 ? unit.replace(/s\b/, '') : unit;
    return prose`${this.fact(path, formatPlain(value))} ${word}`;
  }
}
