import type { Mapping, Table } from '../dataset/mapping';
import { checkExpression } from '../language/check/check';
import { describeTest, describeValue } from '../language/english/english';
import { nounOf } from '../language/english/sets';
import { attempt, Mistake } from '../language/mistake';
import { print } from '../language/syntax/print';
import { withinRow, type Scope } from '../language/check/scope';
import type { Syntax } from '../language/syntax/syntax';
import { sourceOf, tableOf, type Term } from '../language/term';
import { resolveStudy } from '../study/resolve';
import type { StudySpec } from '../study/spec';
import { INDEX, isBlank, same, span } from './trees';

export const BLANK_WORDS = '…';

/** What a sentence is for, which decides what it may use. */
export type Use = 'entry' | 'criteria' | 'outcomes' | 'variables';

/** Where a sentence stands. A `nested` one is part of a group. */
export interface Place {
  lexicon: Lexicon;
  use: Use;
  nested?: boolean;
  /** The variable or outcome that it defines, which it may not name. */
  name?: string;
}

/** All of a study that gives names their meaning. Criteria and analyses do not. */
export type Names = Pick<
  StudySpec,
  'variables' | 'outcomes' | 'labels' | 'codeLists' | 'skills' | 'localSkills'
> &
  Pick<StudySpec['cohort'], 'entry' | 'index'>;

interface Outlook {
  scope: Scope;
  names: Names;
  /** Undefined where there is no entry yet, as within the entry itself. */
  entry?: Term;
  hasIndex: boolean;
  /** Where `at` has moved the index to. */
  at?: Syntax;
}

/** Says what the parts of a sentence mean in one place, by asking the checker. It remembers. */
export class Lexicon {
  private readonly terms = new Map<string, Term | undefined>();
  private readonly inner = new Map<string, Lexicon>();

  constructor(private readonly outlook: Outlook) {}

  get scope(): Scope {
    return this.outlook.scope;
  }

  get mapping(): Mapping {
    return this.scope.mapping;
  }

  get names(): Names {
    return this.outlook.names;
  }

  get hasIndex(): boolean {
    return this.outlook.hasIndex;
  }

  get entryTable(): Table | undefined {
    return this.outlook.entry && tableOf(this.outlook.entry);
  }

  /** What one entry is called: "ICU stay". */
  get entryNoun(): string {
    return this.outlook.entry ? nounOf(this.outlook.entry).one : 'entry';
  }

  /** Undefined if it has a mistake. */
  term(syntax: Syntax): Term | undefined {
    const text = print(syntax);
    if (!this.terms.has(text)) {
      const term = attempt(() => checkExpression(text, this.scope));
      this.terms.set(text, term instanceof Mistake ? undefined : term);
    }
    return this.terms.get(text);
  }

  /** The table behind some rows, with the value column that their concept gives it. */
  tableOf(rows: Syntax): Table | undefined {
    const type = this.term(rows)?.type;
    if (!type || !('table' in type)) return undefined;
    const { table, scales } = type;
    const value = scales?.[0]?.column;
    return value ? { ...table, roles: { ...table.roles, value } } : table;
  }

  /** In English, or as it is written if it has a mistake. */
  words(syntax: Syntax, asTest = false): string {
    if (isBlank(syntax)) return BLANK_WORDS;
    const { at } = this.outlook;
    const isMoved = at && this.term(syntax)?.usesIndex;
    const term = this.term(isMoved ? { kind: 'at', left: syntax, right: at, span } : syntax);
    if (!term) return print(syntax);
    const describe = asTest && term.type.kind === 'boolean' ? describeTest : describeValue;
    return describe(term, this.mapping);
  }

  /** Inside the brackets of a method of these rows, where their columns come first. */
  within(rows: Syntax): Lexicon {
    const term = this.tableOf(rows) && this.term(rows);
    if (!term) return this;
    return this.derived(`in ${print(rows)}`, { scope: withinRow(this.scope, sourceOf(term)) });
  }

  movedTo(at: Syntax | undefined): Lexicon {
    return !at || same(at, INDEX) ? this : this.derived(`at ${print(at)}`, { at });
  }

  private derived(key: string, change: Partial<Outlook>): Lexicon {
    if (!this.inner.has(key)) this.inner.set(key, new Lexicon({ ...this.outlook, ...change }));
    return this.inner.get(key)!;
  }
}

/** For the entry, which sees only the dataset; for its index; and for everything after them. */
export function lexiconsFor(names: Names, mapping: Mapping) {
  const { entry: written, index: moment, ...rest } = names;
  const cohort = { entry: written, index: moment, criteria: [] };
  const spec: StudySpec = { formatVersion: 1, title: '', seed: 1, analyses: {}, ...rest, cohort };
  const { scope, library, entry, index } = resolveStudy(spec, mapping);
  return {
    entry: new Lexicon({ scope: library, names, hasIndex: false }),
    index: new Lexicon({ scope, names, entry, hasIndex: false }),
    study: new Lexicon({ scope, names, entry, hasIndex: index !== undefined }),
  };
}
