import { wordsOf } from '../inference/name-hints';

export interface RedcapField {
  name: string;
  form: string;
  type: string;
  label: string;
  choices: string;
  note: string;
  validation: string;
  identifier: string;
  branching: string;
}

/** A download has "Variable / Field Name" where the API and R have `field_name`. */
const HEADINGS: Record<keyof RedcapField, RegExp> = {
  name: /^(variable )?field name$/,
  form: /^form name$/,
  type: /^field type$/,
  label: /^field label$/,
  choices: /^(select )?choices/,
  note: /^field note$/,
  validation: /^text validation type/,
  identifier: /^identifier$/,
  branching: /^branching logic/,
};

function placeOf(headings: string[], key: keyof RedcapField): number {
  return headings.findIndex((heading) => HEADINGS[key].test(wordsOf(heading)));
}

export function isRedcapDictionary(headings: string[]): boolean {
  return (['name', 'form', 'type'] as const).every((key) => placeOf(headings, key) >= 0);
}

export function readRedcapDictionary([headings = [], ...rows]: string[][]): RedcapField[] {
  const keys = Object.keys(HEADINGS) as (keyof RedcapField)[];
  const places = keys.map((key) => [key, placeOf(headings, key)] as const);
  return rows
    .map((cells) => Object.fromEntries(places.map(([key, place]) => [key, cells[place] ?? ''])))
    .map((field) => ({ ...field, name: field.name!.toLowerCase() }) as RedcapField)
    .filter(({ name }) => name !== '');
}

const ENTITIES: Record<string, string> = { nbsp: ' ', amp: '&', lt: '<', gt: '>', quot: '"' };

/** Labels may be HTML. A `<` that starts no tag, as in "<5 years", stays. */
export function plainText(html: string): string {
  return html
    .replace(/<\/?[a-z][a-z\d]*(\s[^<>]*)?\/?>/gi, ' ')
    .replace(/&(nbsp|amp|lt|gt|quot);/g, (_, name: string) => ENTITIES[name]!)
    .replace(/\s+/g, ' ')
    .trim();
}

/** "1, Yes | 2, No, never" gives two choices: only the first comma ends a code. */
export function choicesOf({ type, choices }: RedcapField): [code: string, label: string][] {
  if (type === 'yesno') return Object.entries({ 0: 'No', 1: 'Yes' });
  if (type === 'truefalse') return Object.entries({ 0: 'False', 1: 'True' });
  if (!['radio', 'dropdown', 'checkbox'].includes(type)) return [];
  return choices.split(/\||\n/).flatMap((choice) => {
    const comma = choice.indexOf(',');
    if (comma < 0) return [];
    return [[choice.slice(0, comma).trim(), plainText(choice.slice(comma + 1))]];
  });
}

export interface RedcapEvent {
  /** As the data spells it: `dose_1_arm_2`. */
  name: string;
  label: string;
  arm: string;
}

export function isRedcapEventList(headings: string[]): boolean {
  return headings.some((heading) => wordsOf(heading) === 'unique event name');
}

export function isRedcapArmList(headings: string[]): boolean {
  return headings.map(wordsOf).join() === 'arm num,name';
}

/** From the list of events, or of their forms, which has no labels. The first mention wins. */
export function readRedcapEvents(lists: string[][][]): RedcapEvent[] {
  const events = lists.flatMap(([headings = [], ...rows]) => {
    const places = ['unique event name', 'event name'].map((wanted) =>
      headings.map(wordsOf).indexOf(wanted),
    );
    return rows.map((cells) => places.map((place) => cells[place] ?? '') as [string, string]);
  });
  const labels = new Map<string, string>();
  for (const [name, label] of events) if (name && !labels.get(name)) labels.set(name, label);
  return [...labels].map(([name, label]) => {
    const [, stem = name, arm = '1'] = /^(.*)_arm_(\d+)[a-z]*$/.exec(name) ?? [];
    return { name, arm, label: plainText(label) || stem.replaceAll('_', ' ') };
  });
}
