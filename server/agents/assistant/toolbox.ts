// Everything that the assistant can do. It reads and proposes; nothing here saves, submits, approves,
// grants, runs or reaches another host, so no text that it reads can make it do so.
import { z } from 'zod';
import type { ToolSpec } from '@/lib/models/conversation';
import type { StepId } from '@/lib/study/steps';
import { proposeChecklistRules } from './checklist-tool';
import { datasetTools } from './dataset-tools';
import { readGuidance } from './instruction-tool';
import { proposeTools } from './propose-tools';
import { countQuestion } from './question-tool';
import { readTools } from './read-tools';
import { proposeSearch } from './search-tool';
import { proposeSection } from './section-tool';
import { sourceTools } from './source-tools';
import type { AssistantTool } from './tool';

const TOOLS = {
  ...sourceTools,
  ...datasetTools,
  ...readTools,
  ...proposeTools,
  count_question: countQuestion,
  propose_search: proposeSearch,
  propose_section: proposeSection,
  propose_rules: proposeChecklistRules,
  read_guidance: readGuidance,
};
type ToolName = keyof typeof TOOLS;

/** A small model chooses well among few. */
const STEP_TOOLS: Record<StepId, ToolName[]> = {
  plan: [
    'search_dataset',
    'check_plan',
    'propose_title',
    'propose_questions',
    'propose_plan',
    'propose_cohort',
  ],
  literature: ['read_papers', 'propose_search', 'propose_plan', 'propose_passage'],
  cohort: ['search_dataset', 'count_cohort', 'count_question', 'propose_cohort', 'propose_plan'],
  irb: [
    'read_protocol',
    'read_review',
    'read_papers',
    'propose_passage',
    'propose_section',
    'propose_plan',
  ],
  'vibe-ml': [
    'read_results',
    'count_cohort',
    'search_dataset',
    'propose_analysis',
    'propose_rules',
    'propose_cohort',
  ],
  report: ['read_results', 'read_report', 'read_papers', 'propose_passage', 'propose_section'],
};

export function toolNamed(name: string): AssistantTool | undefined {
  return Object.hasOwn(TOOLS, name) ? TOOLS[name as ToolName] : undefined;
}

/** Leaves out what would only use up a small model's context. A reply is checked against the whole. */
function briefSchema(input: z.ZodType): object {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: 'input' });
  const fields = Object.entries(properties).map(([name, field]) => {
    const { type, enum: choices } = typeof field === 'object' ? (field.anyOf?.[0] ?? field) : {};
    return [name, { type, enum: choices }];
  });
  return { type: 'object', properties: Object.fromEntries(fields), required };
}

export function toolsFor(step: StepId, hasGuidance = false): ToolSpec[] {
  const names: ToolName[] = hasGuidance ? [...STEP_TOOLS[step], 'read_guidance'] : STEP_TOOLS[step];
  return names.map((name) => ({
    name,
    description: TOOLS[name].description,
    inputSchema: briefSchema(TOOLS[name].input),
  }));
}
