import { z } from 'zod';

export const PLAN_SECTIONS = {
  background: 'Background',
  question: 'Research question',
  design: 'Design',
  population: 'Population',
  outcome: 'Outcome',
  predictors: 'Predictors',
  analysis: 'Analysis',
  limitations: 'Limitations',
} as const;
export type PlanSection = keyof typeof PLAN_SECTIONS;
export const PLAN_SECTION_IDS = Object.keys(PLAN_SECTIONS) as [PlanSection, ...PlanSection[]];

export const MAX_PASSAGE_LENGTH = 20_000;
export const MAX_QUESTIONS = 8;

export const planQuestionSchema = z.object({
  id: z.string().max(50),
  question: z.string().max(500),
  /** Answers that can be picked with one click. */
  suggestions: z.array(z.string().max(500)).max(6),
  answer: z.string().max(2000),
});

export const planSchema = z.object({
  formatVersion: z.literal(1),
  topic: z.string().max(2000),
  title: z.string().max(300),
  questions: z.array(planQuestionSchema).max(MAX_QUESTIONS),
  /** Plain text. A section that is not yet written is empty. */
  sections: z.record(z.enum(PLAN_SECTION_IDS), z.string().max(MAX_PASSAGE_LENGTH)),
});

export type Plan = z.output<typeof planSchema>;
export type PlanQuestion = z.output<typeof planQuestionSchema>;
