import { Mistake } from '@/lib/language/mistake';
import { findPart, type Term } from '@/lib/language/term';
import { labelsOf } from '@/lib/language/value-labels';
import { lateColumnIn } from './after-outcome';
import { quoteName, quoteText } from '../forms/comparison';
import { isReplayable } from '../cohort/replay';
import { isOwn, type ResolvedStudy } from '../resolve';
import { NO_ENTRY } from '../scopes';
import { isLabelledZeroOrOne, shownKindOf, whyNotAnalysable } from '../value-kinds';

export type Named = [name: string, term: Term];

/** What a name stands for, however it is spelt. */
export function identityOf(term: Term): unknown {
  if (term.kind === 'reference') return term.definition;
  return term.kind === 'field' && term.row.kind === 'entry' ? term.column : term;
}

/** The rules that kinds of analysis share. Each adds what it finds to `messages`. */
export class AnalysisCheck {
  readonly messages = new Set<string>();

  constructor(private readonly study: ResolvedStudy) {}

  /** Whether a number holds only 0 and 1 is found when it runs. */
  yesOrNo(name: string, noun: string, asOutcome: boolean): Named | undefined {
    const term = this.name(name, asOutcome);
    if (term && shownKindOf(term) === 'category' && !isLabelledZeroOrOne(term)) {
      const example = [...(labelsOf(term)?.byCode.values() ?? [])].at(-1) ?? '…';
      const remedy = asOutcome
        ? 'an outcome that says which value is the event'
        : 'a variable that says which value means yes';
      this.messages.add(
        `The ${noun} "${name}" is a category, but it must be yes/no, or 0 and 1. ` +
          `Define ${remedy}: ${quoteName(name)} == ${quoteText(example)}.`,
      );
    }
    return term && [name, term];
  }

  number(name: string, noun: string, asOutcome: boolean): Named | undefined {
    const term = this.name(name, asOutcome);
    if (term && shownKindOf(term) !== 'number') {
      this.messages.add(`The ${noun} "${name}" must be a number. Choose another.`);
    }
    return term && [name, term];
  }

  /** What explains an outcome may not be one, come from one, or be known only after it. */
  explaining(inputs: Named[], noun: string, outcomes: (Named | undefined)[]): void {
    const role = `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
    const known = outcomes.filter((outcome) => outcome !== undefined);
    // A skill can be both: its value at the index may predict its value later on.
    const targets = known.filter(([, term]) => isOwn(term) || term.kind === 'field');
    for (const [name, term] of inputs) {
      const isOutcome = term.kind === 'reference' && term.definition.origin === 'outcome';
      const source = targets.find(([, outcome]) =>
        findPart(term, (part) => identityOf(part) === identityOf(outcome)),
      );
      if (isOutcome || known.some(([, outcome]) => identityOf(term) === identityOf(outcome))) {
        this.messages.add(`"${name}" is an outcome, so it cannot be ${role}. Remove it.`);
      } else if (source) {
        this.messages.add(
          `"${name}" is worked out from the outcome "${source[0]}", so it cannot be ${role}. Remove it.`,
        );
      } else this.knownInTime(name, term, role);
    }
  }

  /** `setting` may name only those of `names`, spelt as they are there. */
  among(chosen: string[], setting: string, names: string[], noun: string): void {
    for (const name of chosen.filter((each) => !names.includes(each))) {
      this.messages.add(
        `"${name}" is in ${setting}, but not among the ${noun}. Add it there, or remove it.`,
      );
    }
  }

  needsIndex(message: string): void {
    const { entry, index, problems } = this.study;
    const isIndexFaulty = problems.some(({ path }) => path[0] === 'cohort' && path[1] === 'index');
    if (entry && !index && !isIndexFaulty) this.messages.add(message);
  }

  canReplay(name: string): boolean {
    return !this.study.entry || isReplayable(this.study.lookUp(name, false));
  }

  private knownInTime(name: string, predictor: Term, role: string): void {
    const column = lateColumnIn(predictor, this.study.mapping, this.study.index);
    if (!column) return;
    const isItself = identityOf(predictor) === column;
    const subject = isItself ? `"${name}"` : `"${name}" is worked out from "${column.name}", which`;
    this.messages.add(
      `${subject} is known only after the outcome, so it cannot be ${role}. Remove it from the model.`,
    );
  }

  list(names: string[], noun: string): Named[] {
    if (names.length === 0) this.messages.add(`Choose at least one ${noun}.`);
    return this.optionalList(names);
  }

  optionalList(names: string[] = []): Named[] {
    const seen = new Set<unknown>();
    return names.flatMap((name): Named[] => {
      const term = this.name(name, false);
      if (!term) return [];
      if (seen.has(identityOf(term))) this.messages.add(`"${name}" is listed twice. Remove one.`);
      seen.add(identityOf(term));
      return [[name, term]];
    });
  }

  name(name: string, asOutcome: boolean): Term | undefined {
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
