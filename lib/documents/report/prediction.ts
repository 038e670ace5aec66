import { formatList, midSentence, sentenceCase } from '@/lib/present/format';
import {
  dependenceFinding,
  importanceFinding,
  SCALE_NAMES,
} from '@/lib/present/prediction/explanation';
import { plainText, testedIn, type Finding, type Subject } from '@/lib/present/prediction/finding';
import { comparisonFinding, groupsFinding } from '@/lib/present/prediction/groups';
import {
  calibrationFinding,
  externalFinding,
  performanceFinding,
} from '@/lib/present/prediction/performance';
import {
  correlationFinding,
  leakFinding,
  missingnessFinding,
} from '@/lib/present/prediction/readiness';
import { leaderboardFinding, modelName, validationFinding } from '@/lib/present/prediction/search';
import {
  decisionFinding,
  precisionRecallFinding,
  thresholdFinding,
} from '@/lib/present/prediction/thresholds';
import { hasSkill } from '@/lib/present/verdict';
import type { AnyPredictionResult } from '@/lib/study/results';
import type { Draft, NamedResult } from '../draft';
import { drawPanels, panelsOf } from '../figures/charts';
import { drawDependence, drawImportance, leadingFeatures } from '../figures/prediction-rows';
import type { Drawing } from '../figures/svg';
import type { Block, Inline } from '../model';
import { blocks, fact, paragraph, present, prose, subheading, type Optional } from '../prose';
import { ask } from './questions';

type Numbered = { name: string; block: Block };

const DESCRIBED_FEATURES = 3;
/** One inside a quoted label ends nothing. */
const FULL_STOP = /\.(?= |$)(?![^“]*”)/;

export function subjectOf(
  draft: Draft,
  { path, result }: NamedResult<AnyPredictionResult>,
): Subject {
  return { path, result, noun: draft.noun, label: (name) => draft.label(name) };
}

/** Puts "(Table 2)" before the full stop of a finding's first sentence. */
function pointing(finding: Optional<Finding>, ...shown: Optional<{ name: string }>[]): Inline[] {
  if (!finding) return [];
  const names = present(shown).map(({ name }) => name);
  if (names.length === 0) return finding.sentence;
  const texts = finding.sentence.map((each) => (each.type === 'text' ? each.text : ''));
  const place = texts.findIndex((text) => FULL_STOP.test(text));
  if (place < 0) return finding.sentence;
  const text = texts[place]!.replace(FULL_STOP, ` (${names.join('; ')}).`);
  return finding.sentence.with(place, { type: 'text', text });
}

function tableOf(draft: Draft, finding: Optional<Finding>): Optional<Numbered> {
  return finding && finding.table && draft.numbered(finding.table);
}

function figureOf(draft: Draft, drawn: Optional<Drawing>, caption: string, alt: string) {
  return drawn && draft.numbered({ type: 'figure', caption, alt, ...drawn });
}

const shown = (...numbered: Optional<Numbered>[]) => present(numbered).map(({ block }) => block);

function withTable(draft: Draft, finding: Finding | null): Block[] {
  const table = tableOf(draft, finding);
  return blocks(paragraph(pointing(finding, table)), shown(table));
}

function beforeTraining(draft: Draft, subject: Subject): Block[] {
  const { readiness } = subject.result;
  if (!readiness) return [];
  const checked = { ...subject, path: [...subject.path, 'readiness'], result: readiness };
  const missing = missingnessFinding(checked);
  const table = missing.table && { name: draft.supplement(missing.table) };
  return blocks(
    paragraph(
      pointing(missing, table),
      readiness.correlations.length > 0 && correlationFinding(checked).sentence,
      leakFinding(checked).sentence,
    ),
  );
}

/** TRIPOD+AI asks for the model in full. Its coefficients or trees stay with the data. */
function finalModel({ path, result, label }: Subject): Block {
  const { model, settings, features } = result.best;
  const cite = (field: string, text: string) => fact([...path, 'best', field], text);
  const name = cite('model', modelName(result, model).toLowerCase());
  const predictors = cite('features', formatList(features.map((each) => midSentence(label(each)))));
  return paragraph(
    prose`The final model was ${name} (${cite('settings', midSentence(settings))}), with these predictors: ${predictors}.`,
  );
}

function curves(draft: Draft, subject: Subject, where: 'test' | 'external', alt: Finding) {
  const { result } = subject;
  const panels = panelsOf(result, where);
  const titles = panels.map(({ title }, place) =>
    panels.length > 1 ? `(${'ABCD'[place]}) ${title}.` : '',
  );
  const setting = where === 'test' ? testedIn(result) : 'the second dataset';
  const isRepeated = where === 'test' && result.validation?.kind === 'nested';
  const caption = present([
    `${panels.length > 1 ? 'Performance' : 'Calibration'} of the model for ${draft.quoted(result.outcome)} in ${setting}${isRepeated ? ', drawn from one of its repeats' : ''}.`,
    ...titles,
    `Each point of calibration is a group of ${draft.noun.many} with similar predictions; above the diagonal, they were too low.`,
  ]).join(' ');
  const drawn = panels.length > 0 && drawPanels(panels, draft.sources.dataset.synthetic);
  return figureOf(draft, drawn, caption, plainText(alt.sentence));
}

function performance(draft: Draft, subject: Subject): Block[] {
  const { result } = subject;
  const risks = result.kind === 'prediction' && { ...subject, result };
  const headline = performanceFinding(subject);
  const table = tableOf(draft, headline);
  const figure = curves(draft, subject, 'test', headline);
  return blocks(
    paragraph(
      pointing(headline, table, figure),
      pointing(risks && precisionRecallFinding(risks)),
      calibrationFinding(subject).sentence,
      pointing(risks && decisionFinding(risks)),
      result.calibration.length === 0 &&
        'No curve could be shown without giving away a small count.',
    ),
    shown(table, figure),
    risks && withTable(draft, thresholdFinding(risks)),
  );
}

function explanation(draft: Draft, subject: Subject): Block[] {
  const { result } = subject;
  const importance = importanceFinding(subject);
  if (!importance || !result.explanation) return [];
  const { synthetic } = draft.sources.dataset;
  const scale = SCALE_NAMES[result.explanation.scale];
  const bars = figureOf(
    draft,
    drawImportance(subject, synthetic),
    `The predictors that the model for ${draft.quoted(result.outcome)} relies on most. A SHAP value is how far a predictor moves one prediction from the average, in ${scale}.`,
    plainText(importance.sentence),
  );
  // The shape of a useless model is noise, and would be read as a finding.
  const trends = hasSkill(result)
    ? present(leadingFeatures(subject).map(({ name }) => dependenceFinding(subject, name)))
    : [];
  const panels = figureOf(
    draft,
    trends.length > 0 && drawDependence(subject, synthetic),
    `How the leading predictors move the prediction: the mean SHAP value, in ${scale}, among ${draft.noun.many} with each value. Bars to the right raise it. Each panel has its own scale.`,
    trends.map(({ sentence }) => plainText(sentence)).join(' '),
  );
  const described = trends.slice(0, DESCRIBED_FEATURES);
  return blocks(
    paragraph(
      pointing(importance, bars),
      ...described.map((trend) => pointing(trend, trend === described.at(-1) && panels)),
    ),
    shown(bars, panels),
  );
}

function external(draft: Draft, subject: Subject): Block[] {
  const finding = externalFinding(subject);
  if (!finding) return [];
  const table = tableOf(draft, finding);
  const figure = curves(draft, subject, 'external', finding);
  const compared = table && ask('secondPatients');
  return blocks(paragraph(pointing(finding, table, figure), compared), shown(table, figure));
}

/** In the order of TRIPOD+AI: the data, the search, performance, fairness, then other patients. */
export function predictionResults(
  draft: Draft,
  prediction: NamedResult<AnyPredictionResult>,
  note: string | false,
): Block[] {
  const subject = subjectOf(draft, prediction);
  const { kind, entries } = prediction.result;
  // For a yes or no, this is said with how often it occurred.
  const known =
    kind === 'numberPrediction' &&
    entries !== draft.sources.results.cohort.entries &&
    prose`The outcome was known for ${draft.amount([...prediction.path, 'entries'], entries)}.`;
  return blocks(
    subheading(sentenceCase(draft.title(prediction.name).replace(/^the /, ''))),
    paragraph(note, known, validationFinding(subject).sentence),
    beforeTraining(draft, subject),
    withTable(draft, leaderboardFinding(subject)),
    finalModel(subject),
    performance(draft, subject),
    withTable(draft, comparisonFinding(subject)),
    explanation(draft, subject),
    withTable(draft, groupsFinding(subject)),
    external(draft, subject),
  );
}
