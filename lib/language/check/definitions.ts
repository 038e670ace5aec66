import { attempt, Mistake } from '../mistake';
import type { Name } from '../syntax/syntax';
import { referenceTo, type Definition, type Term } from '../term';

/** A value that a skill takes by name. Inside the skill, its name comes before any but a row's. */
export interface Parameter {
  /** In lower case. */
  name: string;
  /** How it reads before its value: "baseline period". */
  label?: string;
  /** An expression. A value that is given must be of the same kind, unless either is null. */
  default: string;
  /** Plain values, as expressions, if only these may be given. */
  choices?: readonly string[];
}

/** A definition as it is written. */
export interface Source extends Omit<Definition, 'term'> {
  expression: string;
  parameters?: readonly Parameter[];
}

/** Checks each definition once, when it is first needed, and finds those that go in a circle. */
export class Definitions {
  private readonly settled = new Map<Source, Definition | Mistake>();
  private readonly underway: Source[] = [];

  constructor(private readonly check: (source: Source, depth: number) => Term) {}

  settle(source: Source, depth = 0): Definition | Mistake {
    let result = this.settled.get(source);
    if (!result) {
      this.underway.push(source);
      result = attempt(() => ({ ...source, term: this.check(source, depth) }));
      this.underway.pop();
      this.settled.set(source, result);
    }
    return result;
  }

  refer(source: Source, { span }: Name, depth: number): Term {
    const start = this.underway.findIndex(
      ({ origin, name }) => origin === source.origin && name === source.name,
    );
    if (start >= 0) {
      const circle = [...this.underway.slice(start), source].map(({ name }) => name).join(' → ');
      throw new Mistake(`These definitions go round in a circle: ${circle}. Change one.`, span);
    }
    const result = this.settle(source, depth);
    if (result instanceof Mistake) {
      throw new Mistake(`"${source.name}" cannot be used. ${result.root}`, span, result.root);
    }
    return referenceTo(result, span);
  }
}
