// All that can be said of a draft without running it.
import { hasBlank } from '../../builder/trees';
import { spanWords, textAt } from '../../guidelines/guideline';
import { attempt, Mistake } from '../../language/mistake';
import { suggestion } from '../../language/names';
import { parse } from '../../language/syntax/parse';
import type { Span, Syntax } from '../../language/syntax/syntax';
import type { Type } from '../../language/types';
import type { ConceptHeading } from '../../mapping/standard';
import { formatList } from '../../present/format';
import { typeOn, type Bench } from '../bench/run';
import GROUPS from '../groups.json';
import { asSkills, copiesNamedIn, NAMING_RULE, SKILL_NAME, type LocalSkills } from '../local';
import { SKILLS, versionsOf } from '../registry';
import { isBeneathBuiltIn, isWordOfLanguage } from '../reserved';
import { nodesOf } from '../uses';
import { clausesOf, copyOfDraft, itemsOf, type Clause, type SkillDraft } from './draft';

/** A longer citation no longer says where a clause came from. */
export const MOST_LINES_CITED = 30;
/** Stands in while a draft has no name of its own that could be used. */
const UNNAMED = 'this_draft';

/** What a draft is checked against. */
export interface Setting {
  published: LocalSkills;
  /** The standard concepts, and those that the author's datasets add. */
  concepts: ConceptHeading[];
  /** The guideline's, if it has one. */
  lines?: string[];
}

export interface Fault {
  about: 'words' | 'expression' | 'citation';
  /** A place in `clausesOf`. */
  clause?: number;
  message: string;
  span?: Span;
}

export interface DraftCheck {
  faults: Fault[];
  /** Worth a look, and no bar to publishing. */
  cautions: Fault[];
  /** Set when its expression is sound. */
  runs?: { bench: Bench; type: Type; isOutcome: boolean };
}

function faultOfName(name: string, { concepts }: Setting): string | undefined {
  if (!SKILL_NAME.test(name)) return `The name ${NAMING_RULE}.`;
  if (versionsOf(name).length > 0)
    return `A built-in skill is called "${name}". Choose another name.`;
  const isConcept = concepts.some((concept) => concept.name === name);
  return isWordOfLanguage(name) || isBeneathBuiltIn(name) || isConcept
    ? `"${name}" already means something in an expression. Choose another name.`
    : undefined;
}

function faultsOfWords(draft: SkillDraft, setting: Setting): Fault[] {
  const hasSource = setting.lines !== undefined || itemsOf(draft.source).length > 0;
  const messages = [
    !draft.title.trim() && 'Give it a title.',
    // The name follows the title, so with neither it is enough to ask for one.
    (draft.name !== '' || draft.title.trim() !== '') && faultOfName(draft.name, setting),
    !draft.description.trim() && 'Say in a sentence what it means.',
    !GROUPS.includes(draft.group) && 'Choose its group.',
    !hasSource && 'Say where the definition comes from.',
  ];
  return messages.flatMap((message) => (message ? [{ about: 'words' as const, message }] : []));
}

export function benchFor(draft: SkillDraft, setting: Setting): Bench {
  const { published, concepts } = setting;
  const name = faultOfName(draft.name, setting) ? UNNAMED : draft.name;
  // The latest of everything is tried together, whatever each was first verified with.
  const others = Object.entries(published).map(([each, { verifiedWith, ...copy }]) => [each, copy]);
  const all = { ...Object.fromEntries(others), [name]: copyOfDraft(draft) };
  return { name, concepts, library: { localSkills: copiesNamedIn(name, all) } };
}

function namesIn(tree: Syntax) {
  return nodesOf(tree).flatMap((node) =>
    node.kind === 'name' || node.kind === 'call' ? node.name : [],
  );
}

/** On the bench an unknown name would only be said to be unbound. */
function mistakeInText(text: string, known: string[]): Mistake | undefined {
  if (!text.trim()) return new Mistake('Say what this tests or works out.', { start: 0, end: 0 });
  const tree = attempt(() => parse(text));
  if (tree instanceof Mistake) return tree;
  const stranger = namesIn(tree).find(({ text: name }) => {
    const folded = name.toLowerCase();
    return !known.includes(folded) && (folded === 'entry' || !isWordOfLanguage(folded));
  });
  if (!stranger) return undefined;
  if (hasBlank(text)) return new Mistake('Fill in the highlighted part.', stranger.span);
  const advice = suggestion(stranger.text, known, 'A skill sees no table, column or entry.');
  const message = `"${stranger.text}" is not a concept, a skill or a clause. ${advice}`;
  return new Mistake(message, stranger.span);
}

function faultsOfTexts(draft: SkillDraft, { published, concepts }: Setting): Fault[] {
  const own = [...draft.parts, ...draft.parameters].map(({ name }) => name);
  const outer = [...concepts, ...SKILLS, ...asSkills(published)]
    .map(({ name }) => name)
    .filter((name) => name !== draft.name);
  const faultOfOwn = (name: string) => {
    if (!SKILL_NAME.test(name)) return `Its name ${NAMING_RULE}.`;
    const isTaken = outer.includes(name) || own.indexOf(name) !== own.lastIndexOf(name);
    return isTaken || isWordOfLanguage(name)
      ? `"${name}" already means something else. Give this another name.`
      : undefined;
  };
  const ofClauses = clausesOf(draft).flatMap(({ name, expression }, clause): Fault[] => {
    const message = name !== undefined && faultOfOwn(name);
    if (message) return [{ about: 'expression', clause, message }];
    const mistake = mistakeInText(expression, [...own, ...outer]);
    return mistake
      ? [{ about: 'expression', clause, message: mistake.message, span: mistake.span }]
      : [];
  });
  const ofParameters = draft.parameters.flatMap(({ name, default: usual }): Fault[] => {
    const message = faultOfOwn(name) ?? mistakeInText(usual, [])?.message;
    return message ? [{ about: 'expression', message: `Setting "${name}": ${message}` }] : [];
  });
  return [...ofClauses, ...ofParameters];
}

function withoutPreamble({ message }: Mistake): string {
  return message.replace(/^"\w+" cannot be used\. /, '');
}

/** Each part is checked as if it were the result. A mistake is shown once, where it first appears. */
function faultsOfTypes(draft: SkillDraft, setting: Setting): Fault[] {
  const faults = new Map<string, Fault>();
  for (const [clause, { name, expression }] of clausesOf(draft).entries()) {
    const bench = benchFor({ ...draft, expression: name ?? expression }, setting);
    const type = typeOn(bench, bench.name, 'outcomes');
    if (!(type instanceof Mistake)) continue;
    const message = withoutPreamble(type);
    if (!faults.has(message)) faults.set(message, { about: 'expression', clause, message });
  }
  return [...faults.values()];
}

/** A clause that the result never reaches would be cited and read as if it counted. */
function faultsOfUnused({ parts, expression }: SkillDraft): Fault[] {
  const namesOf = (text: string) => namesIn(parse(text)).map((name) => name.text);
  const reached = new Set(namesOf(expression));
  for (const name of reached) {
    const part = parts.find((each) => each.name === name);
    for (const inner of part ? namesOf(part.expression) : []) reached.add(inner);
  }
  return parts.flatMap(({ name }, clause) => {
    const message = `The result does not use "${name}". Use it, or remove it.`;
    return reached.has(name) ? [] : [{ about: 'expression' as const, clause, message }];
  });
}

function numbersIn({ expression }: Clause): number[] {
  const tree = attempt(() => parse(expression));
  const nodes = tree instanceof Mistake ? [] : nodesOf(tree);
  const numbers = nodes.flatMap((node) => ('spelling' in node ? parseFloat(node.spelling) : []));
  // These two give points and counts more often than thresholds.
  return [...new Set(numbers)].filter((number) => number !== 0 && number !== 1);
}

function checkCitations(draft: SkillDraft, lines: string[]): DraftCheck {
  const check: DraftCheck = { faults: [], cautions: [] };
  for (const [clause, written] of clausesOf(draft).entries()) {
    const say = (list: Fault[], message: string) =>
      list.push({ about: 'citation', clause, message });
    const { cites, name } = written;
    const numbers = numbersIn(written);
    if (!cites) {
      const onlyJoins = name === undefined && draft.parts.length > 0 && numbers.length === 0;
      if (!onlyJoins) say(check.faults, 'Cite the lines of the guideline that say this.');
    } else if (cites.to < cites.from || cites.to > lines.length) {
      say(check.faults, `The guideline has no ${spanWords(cites)}. It ends at ${lines.length}.`);
    } else if (cites.to - cites.from >= MOST_LINES_CITED) {
      say(check.faults, `Cite at most ${MOST_LINES_CITED} lines, or divide the clause.`);
    } else {
      const figures = textAt(lines, cites).replace(/(?<=\d),(?=\d{3}\b)/g, '');
      const stated = figures.match(/\d+(\.\d+)?/g)?.map(Number) ?? [];
      const absent = numbers.filter((number) => !stated.includes(number)).map(String);
      if (absent.length === 0) continue;
      const verb = absent.length === 1 ? 'is' : 'are';
      const message = `${formatList(absent)} ${verb} not in ${spanWords(cites)}. Check the figure, and any change of unit.`;
      say(check.cautions, message);
    }
  }
  return check;
}

function checkExpression(draft: SkillDraft, setting: Setting): Omit<DraftCheck, 'cautions'> {
  const faults = faultsOfTexts(draft, setting);
  if (faults.length > 0) return { faults };
  const bench = benchFor(draft, setting);
  const type = typeOn(bench, bench.name, 'outcomes');
  if (type instanceof Mistake) return { faults: faultsOfTypes(draft, setting) };
  if (type.kind === 'null') {
    const message = 'This is always unknown. Give it something to work out.';
    return { faults: [{ about: 'expression', clause: draft.parts.length, message }] };
  }
  const isOutcome = typeOn(bench, bench.name, 'variables') instanceof Mistake;
  return { faults: faultsOfUnused(draft), runs: { bench, type, isOutcome } };
}

export function checkDraft(draft: SkillDraft, setting: Setting): DraftCheck {
  const { faults, runs } = checkExpression(draft, setting);
  const cited = setting.lines && checkCitations(draft, setting.lines);
  return {
    faults: [...faultsOfWords(draft, setting), ...faults, ...(cited?.faults ?? [])],
    cautions: cited?.cautions ?? [],
    runs,
  };
}

export function clauseWords(draft: SkillDraft, clause: number): string {
  const part = draft.parts[clause];
  return part ? `Clause "${part.name}"` : 'The result';
}

export function describeFault(draft: SkillDraft, { clause, message }: Fault): string {
  return clause === undefined ? message : `${clauseWords(draft, clause)}: ${message}`;
}
