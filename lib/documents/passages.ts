import { z } from 'zod';
import { MAX_PASSAGE_LENGTH } from '../study/plan/plan';

/**
 * The parts of the protocol and report that a person, or a model on their behalf, writes. The rest
 * comes from the study's specs and released results. A passage is plain text in which
 * `[PMID 123]` cites a kept paper and `{{cohort.patients}}` stands for a released fact.
 */
export const PASSAGES = {
  rationale: {
    heading: 'Rationale',
    hint: 'Why the study is needed, and what earlier work leaves open.',
    documents: ['protocol', 'report'],
  },
  benefits: {
    heading: 'Expected benefit',
    hint: 'What patients or services stand to gain from the answer.',
    documents: ['protocol'],
  },
  interpretation: {
    heading: 'Interpretation',
    hint: 'What the results mean beside earlier work, and what should happen next.',
    documents: ['report'],
  },
  setting: {
    heading: 'Setting',
    hint: 'The hospitals or services that the records come from, and the years they cover.',
    documents: ['protocol', 'report'],
  },
  storage: {
    heading: 'Storage and retention',
    hint: 'Where the data are held, who administers them, and when identifiers will be destroyed.',
    documents: ['protocol'],
  },
  ethics: {
    heading: 'Ethics approval',
    hint: 'The board, its approval or exemption number, and its decision on consent.',
    documents: ['report'],
  },
  funding: {
    heading: 'Funding',
    hint: 'Who pays for the study, or that nobody does.',
    documents: ['protocol', 'report'],
  },
  conflicts: {
    heading: 'Conflicts of interest',
    hint: 'Each investigator’s competing interests, or that there are none.',
    documents: ['protocol', 'report'],
  },
} as const;

export type PassageId = keyof typeof PASSAGES;
export const PASSAGE_IDS = Object.keys(PASSAGES) as [PassageId, ...PassageId[]];

export const passagesSchema = z.partialRecord(
  z.enum(PASSAGE_IDS),
  z.string().max(MAX_PASSAGE_LENGTH),
);
export type Passages = z.output<typeof passagesSchema>;

/** `[REF r0123456789]` is for an imported record that has no PMID. */
export const CITATION_PATTERN = /\[(?:PMID|REF):? ?(\d+|r[0-9a-f]{10})\]/gi;
export const FACT_PATTERN = /\{\{\s*([^{}\s](?:[^{}]*[^{}\s])?)\s*\}\}/g;
