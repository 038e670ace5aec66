import { checkExpression } from '../language/check/check';
import { describeTest } from '../language/english/english';
import { expectKind } from '../language/check/expect';
import { attempt, Mistake } from '../language/mistake';
import { conjunctsOf, type Term } from '../language/term';
import { formatList, sentenceCase } from '../present/format';
import type { AuditAnalysis, AuditCriterion } from '../study/kinds/audit';
import type { ResolvedCohort } from '../study/resolve';
import { entryScope, NO_ENTRY, requireIndex } from '../study/scopes';
import {
  definitionOf,
  needsNotes,
  ownDefinition,
  SHIPPED_AUDITS,
  shippedAudit,
} from './definition';
import { NOTES, sourcesIn, termsOfSource, type Source } from './sources';
import { takesSilenceAsAnswer } from './unmeasured';

export interface ResolvedCriterion extends Omit<AuditCriterion, 'met' | 'ambiguous'> {
  met?: Term;
  ambiguous?: Term;
}

export interface ResolvedAudit {
  /** As it was written. Each of its `and`s is among the criteria. */
  met?: Term;
  criteria: ResolvedCriterion[];
  ambiguous?: Term;
  evidence: Source[];
  problems: string[];
  cautions: string[];
}

const SILENCE =
  'takes a value that was never measured as one that did not pass the test. Compare .max(), .min() or .last().value instead, which are unknown when nothing was measured.';

function problemsOfShape(analysis: AuditAnalysis, study: ResolvedCohort): string[] {
  const { audit, trend } = analysis;
  const { met, criteria = [] } = definitionOf(analysis);
  const own = Object.keys(ownDefinition(analysis));
  const problems: string[] = [];
  if (audit !== undefined && !shippedAudit(audit)) {
    const names = formatList(SHIPPED_AUDITS.map(({ name }) => name));
    problems.push(`There is no saved audit called "${audit}". There are ${names}.`);
  } else if (audit !== undefined && own.length > 0) {
    problems.push(
      `A saved audit has its own definition. Remove ${formatList(own)}, or remove "audit".`,
    );
  } else if (met === undefined && criteria.length === 0) {
    problems.push('Choose a saved audit, or say when the standard is met.');
  }
  if (study.entry && !study.index && (trend || needsNotes(analysis))) {
    problems.push('Trends and notes need a time for each case. Set the index of the cohort.');
  }
  if (trend && (study.mapping.calendar || study.index?.closed)) {
    problems.push(
      'The dates of these cases are shifted, relative or closed, so they cannot show a trend. Compare by a column that holds the period instead.',
    );
  }
  return problems;
}

function problemsOfCriterion({ label, met, ask, lines = [] }: AuditCriterion, lineCount: number) {
  const beyond = lines.find((line) => line > lineCount);
  return [
    label.trim() === '' && 'needs a label.',
    (met === undefined) === (ask === undefined) &&
      'needs either "met", with an expression, or "ask", with a question for the notes.',
    ask?.trim() === '' && 'needs a question for the notes.',
    beyond !== undefined && `cites line ${beyond}, which the policy does not have.`,
  ].filter((problem) => problem !== false);
}

/** An audit sees the whole record. A saved one never sees the study's own names. */
export function resolveAudit(analysis: AuditAnalysis, study: ResolvedCohort): ResolvedAudit {
  const definition = definitionOf(analysis);
  const { mapping } = study;
  const index = study.index ?? 'none';
  const isSaved = analysis.audit !== undefined;
  const scope = isSaved ? entryScope(study.library, study.entry, index) : study.scope;
  const problems = problemsOfShape(analysis, study);
  const cautions: string[] = [];

  function test(text: string | undefined, place: string): Term | undefined {
    if (text === undefined || !study.entry) return undefined;
    const term = attempt(() =>
      requireIndex(expectKind(checkExpression(text, scope), 'boolean'), index),
    );
    if (term instanceof Mistake) {
      if (term.root !== NO_ENTRY) problems.push(`${place}: ${term.message}`);
      return undefined;
    }
    if (!term.closed) return term;
    problems.push(`${place}: This comes from a closed column, whose values are never shown.`);
    return undefined;
  }

  const whole = test(definition.met, 'In "met"');
  if (whole && takesSilenceAsAnswer(whole)) cautions.push(`The standard ${SILENCE}`);
  const parts = (whole ? conjunctsOf(whole) : []).map((met) => {
    return { label: sentenceCase(describeTest(met, mapping)), met };
  });
  const listed = (definition.criteria ?? []).map((criterion, position): ResolvedCriterion => {
    const place = criterion.label.trim() ? `“${criterion.label}”` : `Criterion ${position + 1}`;
    const faults = problemsOfCriterion(criterion, definition.policy?.lines.length ?? 0);
    const met = test(criterion.met, place);
    if (met && takesSilenceAsAnswer(met)) faults.push(SILENCE);
    problems.push(...faults.map((fault) => `${place} ${fault}`));
    return { ...criterion, met, ambiguous: test(criterion.ambiguous, `${place}, when ambiguous`) };
  });
  const ambiguous = test(definition.ambiguous, 'In "ambiguous"');

  const sources = sourcesIn(mapping);
  const required = new Set([
    ...(needsNotes(analysis) ? [NOTES] : []),
    ...(definition.evidence ?? []),
  ]);
  const evidence = [...required].flatMap((name) => {
    const source = sources.find((each) => each.name === name);
    if (source) return source;
    problems.push(`The audit needs "${name}" as evidence, which this dataset does not have.`);
    return [];
  });
  return { met: whole, criteria: [...parts, ...listed], ambiguous, evidence, problems, cautions };
}

/** Each of an audit's expressions, under a key that no name in a study can be mistaken for. */
export function testsOf({ criteria, ambiguous }: ResolvedAudit, name: string): [string, Term][] {
  const all: [string, Term | undefined][] = [
    [testKey(name, 'ambiguous'), ambiguous],
    ...criteria.flatMap((each, place): [string, Term | undefined][] => [
      [testKey(name, 'met', place), each.met],
      [testKey(name, 'ambiguous', place), each.ambiguous],
    ]),
  ];
  return all.filter((entry): entry is [string, Term] => entry[1] !== undefined);
}

export function testKey(name: string, role: 'met' | 'ambiguous', criterion?: number): string {
  return `\0${role} ${criterion ?? 'case'} ${name}`;
}

/** All that an audit reads. */
export function termsOfAudit(analysis: AuditAnalysis, study: ResolvedCohort): Term[] {
  const audit = resolveAudit(analysis, study);
  return [
    ...testsOf(audit, '').map(([, term]) => term),
    ...audit.evidence.flatMap((source) => termsOfSource(source, study.library)),
  ];
}
