import type { Concept } from '../dataset/mapping';
import { sentenceCase } from '../present/format';
import type { Criterion } from './spec';

export interface EntrySuggestion {
  label: string;
  entry: string;
  index: string;
}

export interface DefinitionSuggestion {
  name: string;
  label: string;
  expression: string;
}

export interface VariableSuggestion extends DefinitionSuggestion {
  group: string;
}

/** A kind of stay in MIMIC-IV: its table, and the columns that bound it. */
interface Stay {
  table: string;
  start: string;
  end: string;
  /** How far back a measurement or a drug still counts as recent. */
  recent: { duration: string; words: string };
}

const ICU_STAY: Stay = {
  table: 'icustays',
  start: 'intime',
  end: 'outtime',
  recent: { duration: '48h', words: '48 hours' },
};

const ADMISSION: Stay = {
  table: 'admissions',
  start: 'admittime',
  end: 'dischtime',
  recent: { duration: '7d', words: '7 days' },
};

export const STAYS = [ICU_STAY, ADMISSION];

export const ENTRIES: EntrySuggestion[] = [
  {
    label: 'First ICU stay of each admission, at ICU discharge',
    entry: 'icustays.first_per(hadm_id)',
    index: 'entry.outtime',
  },
  {
    label: 'First ICU stay of each admission, 24 hours after arrival',
    entry: 'icustays.first_per(hadm_id)',
    index: 'entry.intime + 24h',
  },
  {
    label: 'Every hospital admission, at discharge',
    entry: 'admissions',
    index: 'entry.dischtime',
  },
  {
    label: 'Every hospital admission, 24 hours after arrival',
    entry: 'admissions',
    index: 'entry.admittime + 24h',
  },
];

export function criteriaFor(stay: Stay | undefined): Criterion[] {
  const general: Criterion[] = [
    { label: 'Adults', include: 'age >= 18' },
    { label: 'Aged 65 or over', include: 'age >= 65' },
    { label: 'Alive at the index', include: 'not admissions.where(deathtime <= index).exists()' },
  ];
  if (!stay) return general;

  const length = `entry.${stay.end} - entry.${stay.start}`;
  return [
    ...general,
    { label: 'Stay of 24 hours or more', include: `${length} >= 24h` },
    { label: 'Stay of 48 hours or more', include: `${length} >= 48h` },
    { label: 'Stay of 30 days or less', include: `${length} <= 30d` },
    ...(stay === ADMISSION
      ? [{ label: 'Discharged alive', include: 'missing(entry.deathtime)' }]
      : []),
  ];
}

export function variablesFor(concepts: Concept[], stay: Stay | undefined): VariableSuggestion[] {
  const { duration, words } = (stay ?? ADMISSION).recent;
  const ofKind = (kind: Concept['kind']) => concepts.filter((concept) => concept.kind === kind);
  return [
    { group: 'Patient', name: 'age', label: 'Age (years)', expression: 'age' },
    { group: 'Patient', name: 'sex', label: 'Sex', expression: 'sex' },
    ...(stay ? stayVariables(stay).map((variable) => ({ group: 'Stay', ...variable })) : []),
    ...ofKind('measurement').map((concept) => ({
      group: `Measurements in the last ${words}`,
      name: `last_${concept.name}`,
      label: withUnit(`Last ${concept.label}`, concept),
      expression: `${concept.name}.before(${duration}).last().value`,
    })),
    ...ofKind('condition').map((concept) => ({
      group: 'Conditions diagnosed by the index',
      name: `known_${concept.name}`,
      // Not "earlier": at discharge, the diagnoses of that admission are on record too.
      label: `${sentenceCase(concept.label)} on record`,
      expression: `${concept.name}.before().exists()`,
    })),
    ...ofKind('drug').map((concept) => ({
      group: `Drugs started in the last ${words}`,
      name: `recent_${concept.name}`,
      label: `Recent ${concept.label}`,
      expression: `${concept.name}.before(${duration}).exists()`,
    })),
  ];
}

function stayVariables({ start, end }: Stay): DefinitionSuggestion[] {
  return [
    {
      name: 'stay_days',
      label: 'Length of stay so far (days)',
      // A short stay may be over by the index.
      expression: `days(min(index, entry.${end}) - entry.${start})`,
    },
    {
      name: 'earlier_admissions',
      label: 'Earlier hospital admissions',
      expression: `admissions.where(hadm_id != entry.hadm_id and admittime < entry.${start}).count()`,
    },
    {
      name: 'earlier_icu_stays',
      label: 'Earlier ICU stays',
      expression: `icustays.where(intime < entry.${start}).count()`,
    },
  ];
}

function withUnit(label: string, { unit }: Concept): string {
  return unit ? `${label} (${unit})` : label;
}

export function outcomesFor(stay: Stay | undefined): DefinitionSuggestion[] {
  const icuReadmissions = [7, 30].map((days) => ({
    name: `icu_readmission_${days}d`,
    label: `ICU readmission within ${days} days`,
    expression: `icustays.after(${days}d).exists()`,
  }));
  const deathInHospital = {
    name: 'death_in_hospital',
    label: 'Death in hospital',
    expression:
      stay === ADMISSION
        ? 'not missing(entry.deathtime)'
        : 'admissions.where(hadm_id == entry.hadm_id and not missing(deathtime)).exists()',
  };
  return [
    ...(stay === ICU_STAY ? icuReadmissions : []),
    ...[30, 90].map((days) => ({
      name: `readmission_${days}d`,
      label: `Hospital readmission within ${days} days`,
      expression: `admissions.after(${days}d).exists()`,
    })),
    ...(stay ? [deathInHospital] : []),
    // A date of death has no time of day, so `.after` would miss a death on the day of the index.
    ...[30, 90].map((days) => ({
      name: `death_${days}d`,
      label: `Death within ${days} days`,
      expression: `patients.where(dod <= index + ${days}d).exists()`,
    })),
  ];
}
