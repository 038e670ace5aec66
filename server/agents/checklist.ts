// The model proposes rules, the gate says which failed and why, and the model tries again.
import { z } from 'zod';
import { withAuthored } from '@/lib/checklist/edits';
import { readRule, type Kinds } from '@/lib/checklist/read-rule';
import { MOST_RULES } from '@/lib/checklist/settings';
import { counted } from '@/lib/documents/prose';
import { STATUS_NAMES, wholePercent } from '@/lib/present/checklist/card';
import { formatFixed } from '@/lib/present/format';
import { shorten } from '@/lib/present/shorten';
import { Refusal } from '@/lib/refusal';
import { checkStudy, describeProblem, withColumnLabels } from '@/lib/study/check/check';
import { quoteName, quoteText } from '@/lib/study/forms/comparison';
import { withNamedAnalysis, withSettings } from '@/lib/study/forms/edit';
import { checklistNamed, MAX_RULE_LENGTH, MAX_SUGGESTED_CARDS } from '@/lib/study/kinds/checklist';
import type { ChecklistAnalysis } from '@/lib/study/kinds/checklist';
import type { ChecklistDraft } from '@/lib/study/kinds/checklist-result';
import type { StudyReading } from '@/lib/study/reading';
import { isWithheld } from '@/lib/study/results';
import { labelOf } from '@/lib/study/spec';
import { releaseDraft } from '../release/checklist';
import type { AgentContext } from './context';
import { dataBlock, listWithin, planBlock, requestLine } from './prompt';
import { runAgent, unlessProblems, UnsoundReply } from './run-agent';

export const MAX_ROUNDS = 3;
const RULES_IN_A_ROUND = 8;

// In characters.
const PREDICTORS_BUDGET = 7000;
const VERDICTS_BUDGET = 4000;
const PLAN_BUDGET = 1000;

const INSTRUCTIONS = `Propose yes/no rules for a bedside checklist. Each rule that holds scores one point, so each must point towards the outcome. Use only the listed predictors, and round cut-offs that a clinician would remember. A rule has one of these forms:
- x >= 65 (or >, <, <=); a range: x >= 65 and x < 75
- a category: x == "a", or x in ["a", "b"]; a yes/no predictor: x, or not x
- a ratio or difference: x / y >= 1, x - y >= 3; a change: (later - earlier) / earlier >= 0.5
- two conditions joined by "and" or "or"
- m of n: if(a, 1, 0) + if(b, 1, 0) + if(c >= 2, 1, 0) >= 2
Give up to ${RULES_IN_A_ROUND} new "rules", each with a short clinical reason. Wardlab tests them, and tells you which it refused and why. Never repeat one. Try forms that the card lacks.
In "veto", put any rule or condition on the card that makes no clinical sense. In "card", you may suggest a whole card. Set "done" when you have nothing better to try.`;

const expression = z.string().trim().min(1).max(MAX_RULE_LENGTH);
const reasoned = z
  .array(z.object({ expression, reason: z.string().max(4000).nullish() }))
  .max(2 * RULES_IN_A_ROUND)
  .nullish();

const replySchema = z.object({
  rules: reasoned,
  veto: reasoned,
  card: z.array(expression).max(MOST_RULES).nullish(),
  done: z.boolean().nullish(),
});
type Reply = z.output<typeof replySchema>;

const KIND_WORDS = { number: 'number', boolean: 'yes/no', category: 'category', other: 'other' };

function predictorsBlock(
  { spec }: AgentContext,
  { outcome, predictors, maxRules }: ChecklistAnalysis,
  reading: StudyReading,
  draft?: ChecklistDraft,
): string {
  const label = (name: string) => labelOf(withColumnLabels(spec, reading), name);
  const lines = predictors.map((name) => {
    const { kind, unit } = reading.names[name]!;
    const { cutOffs = [], levels = [] } =
      draft?.predictors.find((each) => each.name === name) ?? {};
    const about = [
      label(name),
      unit ?? KIND_WORDS[kind],
      cutOffs.length > 0 && `cut-offs from ${cutOffs[0]} to ${cutOffs.at(-1)}`,
      listWithin(levels.map(quoteText), 300),
    ];
    return `${quoteName(name)}: ${about.filter(Boolean).join('; ')}`;
  });
  const opening = `Outcome: ${label(outcome)}. The card has at most ${maxRules} rules. Predictors:`;
  return dataBlock('study', `${opening}\n${listWithin(lines, PREDICTORS_BUDGET, '\n')}`);
}

function feedbackBlock({ rules, proposals, cv }: ChecklistDraft): string {
  const card = rules.map(
    ({ expression, met, riskIfMet, riskIfNot, isPinned }) =>
      `${expression}: holds in ${wholePercent(met)}; risk ${wholePercent(riskIfMet)} if so, ${wholePercent(riskIfNot)} if not${isPinned ? '; pinned by the clinician' : ''}`,
  );
  const verdicts = proposals
    .toReversed()
    .map(
      ({ expression, status, reason = '' }) => `${expression}: ${STATUS_NAMES[status]}. ${reason}`,
    );
  const lines = [
    rules.length > 0
      ? `The card, with a cross-validated AUROC of ${formatFixed(cv.auroc.estimate, 3)}:`
      : 'There is no useful card yet.',
    ...card,
    verdicts.length > 0 && `Earlier proposals:\n${listWithin(verdicts, VERDICTS_BUDGET, '\n')}`,
  ];
  return dataBlock('training set', lines.filter(Boolean).join('\n'));
}

/** A rule that cannot be read goes straight back, since to say why takes no row. */
function unreadable({ rules, veto, card }: Reply, kinds: Kinds): string[] {
  const written = [...(rules ?? []), ...(veto ?? [])].map((each) => each.expression);
  return [...written, ...(card ?? [])].flatMap((each) => {
    const rule = readRule(each, kinds);
    return 'problem' in rule ? `${each}: ${rule.problem}` : [];
  });
}

function withReply(analysis: ChecklistAnalysis, { rules, veto, card }: Reply): ChecklistAnalysis {
  const signed = (list: Reply['rules']) =>
    (list ?? []).map(({ expression, reason }) => ({
      expression,
      by: 'model' as const,
      ...(reason && { reason: shorten(reason, 200) }),
    }));
  const proposed = withAuthored(analysis, 'proposed', signed(rules));
  const cards = [...(analysis.suggested ?? []), ...(card?.length ? [card] : [])];
  return withSettings(withAuthored(proposed, 'vetoed', signed(veto)), {
    suggested: cards.slice(-MAX_SUGGESTED_CARDS),
  });
}

function explain(before: ChecklistAnalysis, after: ChecklistAnalysis, draft?: ChecklistDraft) {
  const added = (list: 'proposed' | 'vetoed') =>
    (after[list] ?? []).filter((each) => !before[list]?.includes(each));
  const proposed = added('proposed').map((each) => each.expression);
  const opening = `The model proposed ${counted(proposed.length, 'rule')}, and vetoed ${counted(added('vetoed').length, 'rule')}.`;
  if (!draft) return `${opening} They will be checked on the data once the protocol is approved.`;
  const own = draft.proposals.filter((each) => proposed.includes(each.expression));
  const having = (status: string) => own.filter((each) => each.status === status).length;
  return `${opening} On the training set, the checks refused ${counted(having('refused'), 'proposal')}, and the card took ${counted(having('onCard'), 'proposal')}.`;
}

/** It sees no test patient. Until a protected study is approved, it sees no figure at all. */
export async function proposeRules(
  context: AgentContext,
  name: string,
  request: string,
  onRound?: (round: number) => void,
): Promise<{ analysis: ChecklistAnalysis; explanation: string }> {
  const { spec, mapping, plan, studyId, userId, datasetVersionId, signal } = context;
  const before = checklistNamed(spec, name);
  if (!before) throw new Refusal('The study has no such checklist. Add one in the Vibe ML step.');
  const { problems, reading } = checkStudy({ ...spec, analyses: { [name]: before } }, mapping);
  if (problems[0]) throw new Refusal(`Put this right first. ${describeProblem(problems[0])}`);
  const kinds = new Map(before.predictors.map((each) => [each, reading.names[each]!.kind]));

  async function draftOf(analysis: ChecklistAnalysis) {
    const asked = {
      studyId,
      userId,
      datasetVersionId,
      spec: withNamedAnalysis(spec, name, analysis),
    };
    const { draft } = await releaseDraft(asked, { name }, { signal });
    return isWithheld(draft) ? undefined : draft;
  }

  let analysis = before;
  let draft = await draftOf(analysis);
  for (let round = 1; round <= (draft ? MAX_ROUNDS : 1); round++) {
    onRound?.(round);
    const reply = await runAgent(context, {
      name: 'checklist',
      instructions: INSTRUCTIONS,
      shape: { rules: [{ expression: '...', reason: '...' }], veto: [], card: [], done: false },
      material: [
        predictorsBlock(context, analysis, reading, draft),
        draft ? feedbackBlock(draft) : null,
        planBlock(plan, ['question'], PLAN_BUDGET),
        requestLine(request),
      ],
      schema: replySchema,
      check: (each) => unlessProblems(each, unreadable(each, kinds)),
    }).catch((error: unknown) => {
      // The earlier rounds' rules are still worth offering.
      if (round > 1 && error instanceof UnsoundReply) return { done: true };
      throw error;
    });
    const next = withReply(analysis, reply);
    if (JSON.stringify(next) === JSON.stringify(analysis)) break;
    analysis = next;
    draft &&= await draftOf(analysis);
    if (reply.done) break;
  }
  return { analysis, explanation: explain(before, analysis, draft) };
}
