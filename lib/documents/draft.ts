import type { PathSegment } from '../present/fact-path';
import { formatCount, formatList, sentenceCase } from '../present/format';
import type { Presentation } from '../present/statistics/model';
import { presentStatistics } from '../present/statistics/present';
import { purposeOf } from '../present/statistics/titles';
import { withColumnLabels } from '../study/check/check';
import type { PlanSection } from '../study/plan/plan';
import { withoutPrediction } from '../study/plan/template';
import type { NameReading } from '../study/reading';
import {
  isStatisticalResult,
  isWithheld,
  type StatisticalResult,
  type Withheld,
  type AnalysisResult,
  type DescribeResult,
  type AnyPredictionResult,
} from '../study/results';
import {
  isStatistical,
  labelOf,
  type StatisticalAnalysis,
  type Analysis,
  type PredictionAnalysis,
  type StudySpec,
} from '../study/spec';
import { listFacts } from './facts';
import { gapOpening } from './gaps';
import { STANDARD_TEMPLATE, type StandardSection, type Template } from './institution/template';
import type { Block, Inline } from './model';
import { readPassage, type Citable } from './passage-text';
import { PASSAGES, type PassageId } from './passages';
import { blank, fact, paragraph, prose } from './prose';
import type { DocumentSources } from './sources';

/** Shared wording is in the passive, so that these words carry its tense. */
export interface Tense {
  was: string;
  were: string;
}
export const PAST: Tense = { was: 'was', were: 'were' };
export const FUTURE: Tense = { was: 'will be', were: 'will be' };

export interface NamedResult<Result> {
  name: string;
  path: PathSegment[];
  result: Result;
}

export interface NamedPresentation extends NamedResult<StatisticalResult> {
  presentation: Presentation;
}

const PATIENTS = { one: 'patient', many: 'patients' };

type Captioned = Extract<Block, { caption: string }>;

/** One document being written: its sources, and the numbers given to its tables and figures so far. */
export class Draft {
  private readonly citable: Citable;
  private readonly labelled: StudySpec;
  private readonly numbers = new Map<string, number>();
  private presented?: NamedPresentation[];
  /** Tables that the text has pointed to, and that wait for the appendix. */
  readonly supplements: Block[] = [];

  constructor(readonly sources: DocumentSources) {
    const { results, spec, reading, papers } = sources;
    this.citable = { facts: listFacts(results, spec, reading), papers };
    this.labelled = withColumnLabels(spec, reading);
  }

  /** "30 records from 30 patients" are 30 patients. A stay or a visit keeps its own name. */
  get noun() {
    const { reading, results } = this.sources;
    const { entries, patients, attrition } = results.cohort;
    // Among the records that a criterion removed, a patient may have had several.
    const isOneEach = attrition.length <= 1 && entries !== null && entries === patients;
    const isPlain = reading.noun.many === 'records' && !this.isApproximate;
    return isOneEach && isPlain ? PATIENTS : reading.noun;
  }

  get template(): Template {
    return this.sources.template ?? STANDARD_TEMPLATE;
  }

  /** "under “Consent”", by whatever the institution calls that section. */
  under(id: StandardSection): string {
    return `under “${this.template.sections.find((section) => section.id === id)?.heading}”`;
  }

  get studyTitle(): string {
    const { spec, plan } = this.sources;
    const title = spec.title.trim();
    if (title && title !== 'Untitled study') return title;
    return plan?.title.trim() || 'Untitled study';
  }

  get isProtected(): boolean {
    return this.sources.dataset.openReason === null;
  }

  get isApproximate(): boolean {
    return this.sources.results.precision === 'approximate';
  }

  label(name: string): string {
    return labelOf(this.labelled, name);
  }

  /** A label may be a noun, a verb or a column's name, so it is quoted to fit any sentence. */
  quoted(name: string): string {
    return `“${this.label(name)}”`;
  }

  meaning(name: string): NameReading | undefined {
    const { names } = this.sources.reading;
    return Object.hasOwn(names, name) ? names[name] : undefined;
  }

  count(path: PathSegment[], value: number | null): Inline {
    return fact(path, formatCount(value, this.sources.results.precision));
  }

  /** "99 ICU stays", or "a hidden number of ICU stays". */
  amount(path: PathSegment[], value: number | null, noun = this.noun): Inline[] {
    if (value === null) return prose`${fact(path, 'a hidden number')} of ${noun.many}`;
    return prose`${this.count(path, value)} ${value === 1 ? noun.one : noun.many}`;
  }

  /** "99 ICU stays from 80 patients" */
  size(path: PathSegment[], sample: { entries: number | null; patients: number | null }): Inline[] {
    const entries = this.amount([...path, 'entries'], sample.entries);
    if (this.noun.many === 'patients' || sample.patients === null) return entries;
    return prose`${entries} from ${this.amount([...path, 'patients'], sample.patients, PATIENTS)}`;
  }

  get cohortSize(): Inline[] {
    const { cohort } = this.sources.results;
    if (cohort.entries !== null) return this.size(['cohort'], cohort);
    return [fact(['cohort', 'entries'], 'too few patients to report')];
  }

  /** The author's own words, or no blocks if there are none. */
  passage(id: PassageId): Block[] {
    return readPassage(this.sources.passages[id] ?? '', this.citable);
  }

  /** The author's own words, or a gap that says what belongs there. */
  passageOrBlank(id: PassageId): Block[] {
    const written = this.passage(id);
    if (written.length > 0) return written;
    return [paragraph(blank(`${gapOpening(id)} ${PASSAGES[id].hint}`))];
  }

  planSection(id: PlanSection): Block[] {
    const written = this.sources.plan?.sections[id] ?? '';
    const predicts = this.plannedPredictions.length > 0;
    return readPassage(predicts ? written : withoutPrediction(written), this.citable);
  }

  /** Gives a table or figure the next number. Call it in reading order. */
  numbered(block: Captioned, prefix = ''): { name: string; block: Block } {
    const series = `${block.type === 'table' ? 'Table' : 'Figure'} ${prefix}`;
    const number = (this.numbers.get(series) ?? 0) + 1;
    this.numbers.set(series, number);
    const name = `${series}${number}`;
    return { name, block: { ...block, caption: `${name}. ${block.caption}` } };
  }

  /** Keeps a table for the appendix, and gives its name there. */
  supplement(table: Captioned): string {
    const { name, block } = this.numbered(table, 'A');
    this.supplements.push(block);
    return name;
  }

  get analyses(): [string, Analysis][] {
    return Object.entries(this.sources.spec.analyses);
  }

  purposeOf(analysis: Analysis): string {
    if (analysis.kind === 'prediction') return `the prediction of ${this.quoted(analysis.outcome)}`;
    if (analysis.kind !== 'describe')
      return `the ${purposeOf(analysis, (name) => this.label(name))}`;
    return `the description of the cohort${analysis.by ? ` by ${this.quoted(analysis.by)}` : ''}`;
  }

  /** An analysis by what it does. Its name in the study file is added only to tell two apart. */
  title(name: string): string {
    const purposes = new Map(this.analyses.map(([key, each]) => [key, this.purposeOf(each)]));
    const purpose = purposes.get(name);
    if (purpose === undefined) return `the analysis “${name}”`;
    const isShared = [...purposes.values()].filter((each) => each === purpose).length > 1;
    return isShared ? `${purpose} (analysis “${name}”)` : purpose;
  }

  /** "The prediction of “Readmitted” was" */
  titlesWere(names: string[]): string {
    const titles = sentenceCase(formatList(names.map((name) => this.title(name))));
    return `${titles} ${names.length === 1 ? 'was' : 'were'}`;
  }

  get plannedPredictions(): [string, PredictionAnalysis][] {
    return this.analyses.filter(
      (entry): entry is [string, PredictionAnalysis] => entry[1].kind === 'prediction',
    );
  }

  get plannedStatistics(): [string, StatisticalAnalysis][] {
    return this.analyses.filter((entry): entry is [string, StatisticalAnalysis] =>
      isStatistical(entry[1]),
    );
  }

  resultOf(name: string): AnalysisResult | undefined {
    const { analyses } = this.sources.results;
    return Object.hasOwn(analyses, name) ? analyses[name] : undefined;
  }

  hasResult(name: string): boolean {
    const result = this.resultOf(name);
    return result !== undefined && !isWithheld(result);
  }

  get descriptions(): NamedResult<DescribeResult>[] {
    return this.released().filter(
      (each): each is NamedResult<DescribeResult> => each.result.kind === 'describe',
    );
  }

  get predictions(): NamedResult<AnyPredictionResult>[] {
    return this.released().filter(
      (each): each is NamedResult<AnyPredictionResult> => 'leaderboard' in each.result,
    );
  }

  get statistics(): NamedPresentation[] {
    const { spec, reading, results } = this.sources;
    const study = { spec, reading, precision: results.precision };
    this.presented ??= this.released().flatMap(({ name, path, result }) =>
      isStatisticalResult(result)
        ? { name, path, result, presentation: presentStatistics({ ...study, name, result }) }
        : [],
    );
    return this.presented;
  }

  /** In the study's order, which stored results do not keep. */
  private released(): NamedResult<Exclude<AnalysisResult, Withheld>>[] {
    const { spec, results } = this.sources;
    const names = new Set([...Object.keys(spec.analyses), ...Object.keys(results.analyses)]);
    return [...names].flatMap((name) => {
      const result = this.resultOf(name);
      return result && !isWithheld(result) ? [{ name, path: ['analyses', name], result }] : [];
    });
  }
}
