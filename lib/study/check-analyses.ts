import { Mistake } from '@/lib/language/mistake';
import { findPart, type Term } from '@/lib/language/term';
import { isTextual, typeName } from '@/lib/language/types';
import { labelsOf } from '@/lib/language/value-labels';
import { lateColumnIn } from './after-outcome';
import { quoteName, quoteText } from './comparison';
import type { Problem, ValueKind } from './reading';
import { isOwn, type ResolvedStudy } from './resolve';
import { NO_ENTRY } from './scopes';
import type { Analysis, DescribeAnalysis, PredictionAnalysis, StudySpec } from './spec';

export function valueKindOf({ type, closed }: Term): ValueKind {
  if (closed) return 'other';
  if (type.kind === 'number' || type.kind === 'boolean') return type.kind;
  return isTextual(type) ? 'category' : 'other';
}

/** As it is described, or predicts: numbers that only stand for categories are categories. */
export function shownKindOf(term: Term): ValueKind {
  const kind = valueKindOf(term);
  return kind === 'number' && labelsOf(term)?.areCategories ? 'category' : kind;
}

function isLabelledZeroOrOne(term: Term): boolean {
  const codes = [...(labelsOf(term)?.byCode.keys() ?? [])];
  return term.type.kind === 'number' && codes.every((code) => code === '0' || code === '1');
}

/** Why a name cannot be analysed, if it cannot. */
export function whyNotAnalysable(name: string, term: Term): string | undefined {
  if (valueKindOf(term) !== 'other') return undefined;
  if (term.closed) {
    return (
      `"${name}" comes from an identifier or free text, whose values are never shown. ` +
      'It can be tested in a criterion or a yes/no variable, but not analysed.'
    );
  }
  const what = `"${name}" is ${typeName(term.type)}, which cannot be analysed.`;
  switch (term.type.kind) {
    case 'time':
      return `${what} Subtract another time, and make that a number with days() or hours().`;
    case 'duration':
      return `${what} Make it a number with days() or hours().`;
    case 'rows':
    case 'row':
      return `${what} Define a variable that takes one value from it.`;
    default:
      return `${what} Use a number, a category or a yes/no variable.`;
  }
}

/** Each name that an analysis uses, and whether it stands as the outcome. */
export function namesUsedBy(analysis: Analysis): [name: string, asOutcome: boolean][] {
  const plain = (names: string[]) => names.map((name): [string, boolean] => [name, false]);
  if (analysis.kind === 'prediction')
    return [[analysis.outcome, true], ...plain(analysis.predictors)];
  return plain(
    analysis.by === undefined ? analysis.variables : [...analysis.variables, analysis.by],
  );
}

/** What a name stands for, however it is spelt. */
function identityOf(term: Term): unknown {
  if (term.kind === 'reference') return term.definition;
  return term.kind === 'field' && term.row.kind === 'entry' ? term.column : term;
}

class AnalysisCheck {
  readonly messages = new Set<string>();

  constructor(private readonly study: ResolvedStudy) {}

  describe({ variables, by }: DescribeAnalysis): void {
    this.list(variables, 'variable');
    if (by !== undefined) this.name(by, false);
  }

  prediction({ outcome: outcomeName, predictors }: PredictionAnalysis): void {
    const outcome = this.name(outcomeName, true);
    if (outcome && shownKindOf(outcome) === 'category' && !isLabelledZeroOrOne(outcome)) {
      const example = [...(labelsOf(outcome)?.byCode.values() ?? [])].at(-1) ?? '…';
      this.messages.add(
        `The outcome "${outcomeName}" is a category, but it must be yes/no, or 0 and 1. ` +
          `Define an outcome that says which value is the event: ${quoteName(outcomeName)} == ${quoteText(example)}.`,
      );
    }
    // A skill can be both: its value at the index may predict its value later on.
    const target = outcome && (isOwn(outcome) || outcome.kind === 'field') && identityOf(outcome);
    for (const [name, term] of this.list(predictors, 'predictor')) {
      const isOutcome = term.kind === 'reference' && term.definition.origin === 'outcome';
      if (isOutcome || (outcome && identityOf(term) === identityOf(outcome))) {
        this.messages.add(`"${name}" is an outcome, so it cannot be a predictor. Remove it.`);
      } else if (target && findPart(term, (part) => identityOf(part) === target)) {
        this.messages.add(
          `"${name}" is worked out from the outcome "${outcomeName}", so it cannot be a predictor. Remove it.`,
        );
      } else this.knownInTime(name, term);
    }
  }

  private knownInTime(name: string, predictor: Term): void {
    const column = lateColumnIn(predictor, this.study.mapping, this.study.index);
    if (!column) return;
    const isItself = identityOf(predictor) === column;
    const subject = isItself ? `"${name}"` : `"${name}" is worked out from "${column.name}", which`;
    this.messages.add(
      `${subject} is known only after the outcome, so it cannot be a predictor. Remove it from the model.`,
    );
  }

  private list(names: string[], noun: string): [string, Term][] {
    if (names.length === 0) this.messages.add(`Choose at least one ${noun}.`);
    const seen = new Set<unknown>();
    return names.flatMap((name): [string, Term][] => {
      const term = this.name(name, false);
      if (!term) return [];
      if (seen.has(identityOf(term))) this.messages.add(`"${name}" is listed twice. Remove one.`);
      seen.add(identityOf(term));
      return [[name, term]];
    });
  }

  private name(name: string, asOutcome: boolean): Term | undefined {
    const term = this.study.lookUp(name, asOutcome);
    if (term instanceof Mistake) {
      if (term.root !== NO_ENTRY) this.messages.add(nameProblem(name, term));
      return undefined;
    }
    const reason = whyNotAnalysable(name, term);
    if (reason === undefined) return term;
    this.messages.add(reason);
    return undefined;
  }
}

/** An analysis has no expression to point into, so its message must say which name is meant. */
export function nameProblem(name: string, { message }: Mistake): string {
  const isNamed = message.toLowerCase().includes(`"${name.toLowerCase()}"`);
  return isNamed ? message : `"${name}" cannot be used. ${message}`;
}

export function checkAnalyses(spec: StudySpec, study: ResolvedStudy): Problem[] {
  return Object.entries(spec.analyses).flatMap(([key, analysis]) => {
    const check = new AnalysisCheck(study);
    if (analysis.kind === 'describe') check.describe(analysis);
    else check.prediction(analysis);
    return [...check.messages].map((message) => ({ path: ['analyses', key], message }));
  });
}
