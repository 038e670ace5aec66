// What a form may write differently for a second dataset.
import { quoteName } from './comparison';
import type { SecondDataset } from '../kinds/fields';
import { namesUsedBy } from '../roles';
import { expressionOf, type Analysis, type StudySpec } from '../spec';

export type Place =
  | ['variables' | 'outcomes', name: string]
  | ['cohort', 'entry' | 'index']
  | ['cohort', 'criteria', position: number];

interface Redefinition {
  place: Place;
  title: string;
  /** As the study has it. */
  usual: string;
  /** Empty when it is the same in both datasets. */
  written: string;
}

type Rewriting = Exclude<SecondDataset, string>;

const inFull = (second: SecondDataset): Rewriting =>
  typeof second === 'string' ? { dataset: second } : second;

const own = (record: Record<string, string> = {}, name: string) =>
  Object.hasOwn(record, name) ? record[name] : undefined;

export function redefinitions(
  spec: StudySpec,
  analysis: Analysis,
  second: SecondDataset,
  label: (name: string) => string,
): Redefinition[] {
  const rewriting = inFull(second);
  const names = namesUsedBy(analysis).map(([name, asOutcome]): Redefinition => {
    const isVariable = Object.hasOwn(spec.variables, name) || !asOutcome;
    const section = isVariable && !Object.hasOwn(spec.outcomes, name) ? 'variables' : 'outcomes';
    const usual = own(spec[section], name) ?? quoteName(name);
    const written = own(rewriting[section], name) ?? '';
    return { place: [section, name], title: label(name), usual, written };
  });
  const parts = (['entry', 'index'] as const).map((part): Redefinition => {
    const [usual = '', written = ''] = [spec.cohort[part], rewriting.cohort?.[part]];
    const title = part === 'entry' ? 'Entry to the cohort' : 'Index time';
    return { place: ['cohort', part], title, usual, written };
  });
  const criteria = (rewriting.cohort?.criteria ?? spec.cohort.criteria).map(
    (criterion, position): Redefinition => {
      const original = spec.cohort.criteria[position];
      const usual = original ? expressionOf(original) : '';
      const text = expressionOf(criterion);
      const title = criterion.label || `Criterion ${position + 1}`;
      const place: Place = ['cohort', 'criteria', position];
      return { place, title, usual, written: text === usual ? '' : text };
    },
  );
  const rows = [...names, ...criteria, ...parts];
  return [...new Map(rows.map((row) => [row.place.join(), row])).values()];
}

function criteriaWith(spec: StudySpec, { cohort }: Rewriting, position: number, text: string) {
  const usual = spec.cohort.criteria;
  const criteria = (cohort?.criteria ?? usual).flatMap((criterion, place) => {
    if (place !== position) return [criterion];
    if (text === '') return usual.slice(place, place + 1);
    return [{ ...criterion, ['include' in criterion ? 'include' : 'exclude']: text }];
  });
  return JSON.stringify(criteria) === JSON.stringify(usual) ? undefined : criteria;
}

function unlessEmpty<Parts extends object>(parts: Parts): Parts | undefined {
  const filled = Object.entries(parts).filter(([, part]) => part !== undefined && part !== '');
  return filled.length > 0 ? (Object.fromEntries(filled) as Parts) : undefined;
}

/** Empty `text` takes a redefinition back. With none left, the dataset's name stands alone. */
export function withRedefinition(
  spec: StudySpec,
  second: SecondDataset,
  place: Place,
  text: string,
): SecondDataset {
  const rewriting = inFull(second);
  const { dataset, ...sections } = rewriting;
  const [section, key] = place;
  const value = place.length === 3 ? criteriaWith(spec, rewriting, place[2], text) : text;
  const changed = unlessEmpty({ ...sections[section], [key]: value });
  const rest = unlessEmpty({ ...sections, [section]: changed });
  return rest ? { dataset, ...rest } : dataset;
}
