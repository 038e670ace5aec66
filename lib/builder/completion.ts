// What can be typed next in the text view.
import { namesOfRow } from '../language/names';
import { print } from '../language/syntax/print';
import { hasOneRowEach } from '../language/check/scope';
import type { Syntax } from '../language/syntax/syntax';
import { FUNCTION_HELP, METHOD_HELP } from '../language/vocabulary';
import { columnWords } from '../language/wording';
import { quoteName } from '../study/forms/comparison';
import type { Lexicon } from './lexicon';
import { skillNamed } from './subjects';
import { settingsFor, TIME_TO_EVENT } from './summaries';
import { ENTRY, INDEX, named, parsed } from './trees';

export interface Completion {
  label: string;
  /** What is typed, if that is not the label. */
  text?: string;
  /** The cursor then belongs inside its closing bracket. */
  takesArguments?: boolean;
  detail?: string;
  kind: 'name' | 'column' | 'method' | 'function' | 'parameter';
}

const TOKEN = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|`(?:[^`]|``)*`?|[\p{L}\d_]+|\S/gsu;
const ROW_METHODS = [
  'where',
  'first_per',
  'min',
  'max',
  'mean',
  'sum',
  'count_distinct',
  'with_value',
];
const NO_ARGUMENTS = ['exists', 'count', 'first', 'last', 'ongoing', 'change'];
const OPERATOR_WORD = /^(and|or|not|in|at)$/i;

/** One pair of brackets that the cursor is inside. */
interface Level {
  /** What stands before the bracket: `labs.before(2d).where`. */
  called: string;
  /** Where the chain of names, dots and brackets in hand began. */
  start?: number;
}

/** The brackets that are still open at the end of some text, outermost first. */
function levelsIn(text: string): Level[] {
  const levels: Level[] = [{ called: '' }];
  let previous = '';
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const level = levels.at(-1)!;
    const isName = /^[\p{L}\d_`]/u.test(token);
    if (token === '(' || token === '[') {
      levels.push({ called: text.slice(level.start ?? index, index).trim() });
      level.start ??= index;
    } else if (token === ')' || token === ']') {
      if (levels.length > 1) levels.pop();
    } else if (isName && previous !== '.') {
      level.start = OPERATOR_WORD.test(token) ? undefined : index;
    } else if (!isName && token !== '.') level.start = undefined;
    previous = token;
  }
  return levels;
}

/** Within a method's brackets, the row's own columns can be named. */
function lexiconAt(levels: Level[], outer: Lexicon): Lexicon {
  return levels.reduce((lexicon, { called }) => {
    const syntax = parsed(called);
    const isOverRows = syntax?.kind === 'field' && ROW_METHODS.includes(syntax.name.text);
    return isOverRows ? lexicon.within(syntax.target) : lexicon;
  }, outer);
}

function afterDot(target: Syntax, lexicon: Lexicon): Completion[] {
  if (target.kind === 'method' && target.name.text === TIME_TO_EVENT) {
    return ['event', 'days', 'by_horizon'].map((label) => ({ label, kind: 'column' }));
  }
  const table = lexicon.tableOf(target);
  if (!table) return [];
  const names = namesOfRow(table);
  const columns = names.names().map((name): Completion => {
    const detail = columnWords(table, names.get(name)!);
    return { label: name, text: quoteName(name), detail, kind: 'column' };
  });
  if (lexicon.term(target)?.type.kind === 'row') return columns;
  const methods = METHOD_HELP.map(({ name, meaning }): Completion => {
    const takesArguments = !NO_ARGUMENTS.includes(name);
    return { label: name, text: `${name}()`, takesArguments, detail: meaning, kind: 'method' };
  });
  return hasOneRowEach(table, lexicon.mapping) ? [...columns, ...methods] : methods;
}

function parametersOf(called: string, lexicon: Lexicon): Completion[] {
  const syntax = parsed(called);
  const method = syntax?.kind === 'field' ? syntax.name.text : '';
  const ofSkill = syntax?.kind === 'name' ? skillNamed(called, lexicon)?.parameters : undefined;
  return (ofSkill ?? settingsFor(method)).map(({ name, label }) => {
    return { label: name, text: `${name}: `, detail: label, kind: 'parameter' };
  });
}

function namesIn(lexicon: Lexicon): Completion[] {
  const words = [ENTRY, INDEX].map(print);
  return [...new Set(lexicon.scope.names())].flatMap((name): Completion[] => {
    const isWord = words.includes(name);
    const term = lexicon.term(isWord ? parsed(name)! : named(name));
    // A skill that this dataset cannot run is no use here.
    if (!term) return [];
    const detail = term.kind === 'reference' ? term.definition.label : undefined;
    const kind = term.kind === 'field' ? 'column' : 'name';
    return [{ label: name, text: isWord ? name : quoteName(name), detail, kind }];
  });
}

/** The word that is being typed starts at `from`. Nothing is offered within text or a number. */
export function completionsAt(text: string, cursor: number, outer: Lexicon) {
  const typed = text.slice(0, cursor);
  const from = typed.length - /[\p{L}\d_]*$/u.exec(typed)![0].length;
  const last = [...`${typed} `.matchAll(TOKEN)].at(-1);
  const isQuoting = last !== undefined && last.index + last[0].length > cursor;
  if (isQuoting || /^\d/.test(typed.slice(from))) return { from, options: [] };

  const before = typed.slice(0, from).trimEnd();
  const levels = levelsIn(before);
  const { called, start } = levels.at(-1)!;
  const lexicon = lexiconAt(levels, outer);
  if (before.endsWith('.')) {
    const target = start === undefined ? undefined : parsed(before.slice(start, -1));
    return { from, options: target ? afterDot(target, lexicon) : [] };
  }
  const functions = FUNCTION_HELP.map(({ name, meaning }): Completion => {
    return {
      label: name,
      text: `${name}()`,
      takesArguments: true,
      detail: meaning,
      kind: 'function',
    };
  });
  const parameters = /[(,]$/.test(before) ? parametersOf(called, lexicon) : [];
  return { from, options: [...parameters, ...namesIn(lexicon), ...functions] };
}
