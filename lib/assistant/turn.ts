import { z } from 'zod';
import { PLAN_SECTION_IDS } from '../study/plan/plan';
import { STEP_IDS } from '../study/steps';

export const MAX_MESSAGE_LENGTH = 2000;

/** The passages that a model may draft. The others are facts that only the author knows. */
export const DRAFTABLE_PASSAGES = ['rationale', 'benefits', 'interpretation'] as const;

const words = z.string().trim().max(MAX_MESSAGE_LENGTH);

/** What a button asks for. Its tool runs at once, so a small model need not choose it. */
export const taskSchema = z.object({
  tool: z.enum([
    'propose_questions',
    'propose_plan',
    'propose_search',
    'propose_cohort',
    'propose_analysis',
    'propose_rules',
    'propose_passage',
    'propose_section',
  ]),
  request: words.optional(),
  section: z.enum(PLAN_SECTION_IDS).optional(),
  passage: z.enum(DRAFTABLE_PASSAGES).optional(),
  /** The heading of a section of the protocol or report that is in view. */
  heading: z.string().max(300).optional(),
  /** Replies to the questions that this same request has raised. */
  answers: z
    .array(z.object({ question: z.string().max(4000), answer: words }))
    .max(10)
    .optional(),
});

export const messageSchema = z.object({
  text: words.min(1, 'is needed'),
  /** The step in view. */
  step: z.enum(STEP_IDS),
  /** The analysis whose form is open. */
  analysis: z.string().max(200).optional(),
  task: taskSchema.optional(),
});

export type Task = z.output<typeof taskSchema>;
export type Message = z.output<typeof messageSchema>;

export type Span =
  | { type: 'text'; text: string; style?: 'strong' | 'code' }
  /** A released figure or a kept paper that Wardlab filled in. `source` says which. */
  | { type: 'fact' | 'paper'; text: string; source: string }
  /** A number that the model typed, or a reference to nothing. */
  | { type: 'unchecked'; text: string };

export type Passage =
  { type: 'paragraph'; spans: Span[] } | { type: 'list'; ordered: boolean; items: Span[][] };

export interface ToolUse {
  type: 'tool';
  /** In a clinician's words: "Counting the cohort". */
  label: string;
  state: 'running' | 'done' | 'failed';
  details: string[];
}

export type Part =
  /** `text` is as the model wrote it, and `passages` as it is shown. */
  | { type: 'text'; text: string; passages: Passage[] }
  | ToolUse
  /** Ready replies to the question above. Choosing one repeats `task` with the answer. */
  | { type: 'choices'; question: string; suggestions: string[]; task: Task };

export const TURN_STATUSES = ['running', 'done', 'stopped', 'failed', 'interrupted'] as const;
export type TurnStatus = (typeof TURN_STATUSES)[number];
