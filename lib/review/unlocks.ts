// What an approval would open, read from the study's definitions and never from its authors' text.
import type { Mapping } from '../dataset/mapping';
import type { DatasetProfile } from '../dataset/profile';
import { footprintOf } from '../documents/footprint';
import { methodOf, titleOf } from '../present/analysis-settings';
import { formatList } from '../present/format';
import { checkStudy, withColumnLabels } from '../study/check/check';
import { keepLabel, keepOf } from '../study/cohort/keep';
import { studyInWords } from '../study/in-words';
import { secondDatasetOf } from '../study/roles';
import { labelOf, type StudySpec } from '../study/spec';

export interface Unlocked {
  heading: string;
  items: { name: string; text: string }[];
}

const CLOSED_USES: Record<string, string> = { identifier: 'an identifier', freeText: 'free text' };

function tablesRead(spec: StudySpec, mapping: Mapping): Unlocked['items'] {
  const { columns } = footprintOf(spec, mapping);
  return [...new Set(columns.map(({ table }) => table))].map((name) => {
    const read = columns.filter(({ table }) => table === name);
    const names = read.map(({ name, use }) =>
      CLOSED_USES[use] ? `${name} (${CLOSED_USES[use]})` : name,
    );
    return { name, text: names.join(', ') };
  });
}

function limits({ openReason, minimumCell }: DatasetProfile): Unlocked['items'] {
  const never = { name: 'Never', text: 'A patient’s row, an identifier or free text.' };
  if (openReason !== null) {
    const text = `The dataset is open (${openReason}), so exact figures and every analysis need no approval.`;
    return [{ name: 'Already open', text }, never];
  }
  return [
    { name: 'Opens', text: `Exact figures for groups of at least ${minimumCell} patients.` },
    {
      name: 'Also allows',
      text: 'Further analyses of the same kinds and variables, labelled as added later.',
    },
    {
      name: 'Needs an amendment',
      text: 'Any change to the patients, a definition or the kinds of analysis.',
    },
    never,
  ];
}

export function unlockedBy(spec: StudySpec, mapping: Mapping, dataset: DatasetProfile): Unlocked[] {
  const { reading, problems } = checkStudy(spec, mapping);
  const labelled = withColumnLabels(spec, reading);
  const label = (name: string) => labelOf(labelled, name);
  const definitions = studyInWords(spec, reading);
  const ofKind = (kinds: RegExp) =>
    definitions
      .filter(({ key }) => kinds.test(key))
      .map(({ heading, text }) => ({ name: heading.replace(/^(Outcome|Variable): /, ''), text }));

  const keep = keepOf(spec);
  const analyses = Object.values(spec.analyses);
  const seconds = [...new Set(analyses.flatMap((each) => secondDatasetOf(each)?.dataset ?? []))];
  const groups = {
    'What approval does': limits(dataset),
    Patients: [
      ...ofKind(/^(entry|index|Include|Exclude)/),
      ...(keep ? [{ name: 'Keep', text: keepLabel(keep, reading.noun) }] : []),
    ],
    Analyses: analyses.map((each) => ({ name: titleOf(each, label), text: methodOf(each) })),
    Outcomes: ofKind(/^Outcome /),
    Variables: ofKind(/^Variable /),
    'Data read': [
      { name: 'Dataset', text: `${dataset.name}, version ${dataset.version}` },
      ...(seconds.length > 0 ? [{ name: 'For validation', text: formatList(seconds) }] : []),
      ...(problems.length === 0 ? tablesRead(spec, mapping) : []),
    ],
  };
  return Object.entries(groups)
    .map(([heading, items]) => ({ heading, items }))
    .filter(({ items }) => items.length > 0);
}
