// How far a draft agrees with a reference on real records. It is asked as a study like any other,
// with one category described, so the gate's rules need no exception.
import type { Mapping } from '../../dataset/mapping';
import { Refusal } from '../../refusal';
import { describeProblem } from '../../study/check/check';
import { namesIn } from '../../study/forms/comparison';
import { resolveStudy } from '../../study/resolve';
import { outcomeNames } from '../../study/scope';
import type { StudySpec } from '../../study/spec';
import { withCopies } from '../copies';
import { copiesNamedIn, type LocalSkills } from '../local';
import { copyOfDraft, type SkillDraft } from './draft';

export const AGREEMENT = 'agreement with the reference';
/** Not its own name, so that a draft can be compared with the version that it would replace. */
const TRIED = 'the_draft';
const [OWN, REFERENCE] = ['answer of the draft', 'answer of the reference'];

/** Two numbers agree within this share of the larger. */
const TOLERANCE = 0.01;

const [own, reference] = [`\`${OWN}\``, `\`${REFERENCE}\``];

const COMPARISONS = {
  boolean: `if(${own}, if(${reference}, "Both yes", "Only the skill says yes"), if(${reference}, "Only the reference says yes", "Both no"))`,
  number: `if(abs(${own} - ${reference}) <= ${TOLERANCE} * max(abs(${own}), abs(${reference})), "The same, within 1%", if(${own} > ${reference}, "The skill is higher", "The skill is lower"))`,
  other: `if(${own} == ${reference}, "The same", "Different")`,
};

export const AGREEING = ['Both yes', 'Both no', 'The same, within 1%', 'The same'];
export const DIFFERING = [
  ...['Only the skill says yes', 'Only the reference says yes'],
  ...['The skill is higher', 'The skill is lower', 'Different'],
];

interface Comparison {
  draft: SkillDraft;
  /** An expression: a column of the entry, a skill, or one of the study's own names. */
  reference: string;
  published: LocalSkills;
  study: { spec: StudySpec; mapping: Mapping; isOpen: boolean };
}

/** The study's cohort, with the comparison as all that is asked of it. */
export function agreementStudy({ draft, reference: written, published, study }: Comparison) {
  const { spec, mapping } = study;
  const outcomes = outcomeNames(spec);
  if (!study.isOpen && namesIn(written).some((name) => outcomes.has(name))) {
    throw new Refusal(
      'That is an outcome of this study, and comparing anything with it needs an approved analysis. Choose another reference.',
      'forbidden',
    );
  }
  const tried = copiesNamedIn(TRIED, {
    ...published,
    ...spec.localSkills,
    [TRIED]: copyOfDraft(draft),
  });
  const both: StudySpec = {
    ...spec,
    localSkills: { ...spec.localSkills, ...tried },
    outcomes: { ...spec.outcomes, [OWN]: TRIED, [REFERENCE]: written },
    analyses: {},
  };
  const asked = withCopies(both, mapping, published);
  const { problems, definitions } = resolveStudy(asked, mapping);
  const [problem] = problems;
  if (problem?.path[1] === REFERENCE)
    throw new Refusal(`Correct the reference. ${problem.message}`);
  if (problem?.path[1] === OWN) {
    throw new Refusal(
      problem.message.replace(
        `"${TRIED}" cannot be used.`,
        'The skill cannot run on this study’s dataset.',
      ),
    );
  }
  if (problem) throw new Refusal(`Finish the study’s cohort first. ${describeProblem(problem)}`);

  const [ownKind, referenceKind] = [OWN, REFERENCE].map(
    (name) => definitions.find((each) => each.name === name)!.term.type.kind,
  );
  // A column of 0 and 1 is a yes or no.
  const isFlag = ownKind === 'boolean' && referenceKind === 'number';
  if (ownKind !== referenceKind && !isFlag) {
    throw new Refusal(
      'The reference gives another kind of answer than the skill. Make it a test, as in “column == "yes"”.',
    );
  }
  const compared = COMPARISONS[ownKind === 'boolean' || ownKind === 'number' ? ownKind : 'other'];
  const flag = `if((${written}) in [0, 1], (${written}) == 1, null)`;
  const result: StudySpec = {
    ...asked,
    outcomes: {
      ...asked.outcomes,
      ...(isFlag && { [REFERENCE]: flag }),
      [AGREEMENT]: `if(missing(${own}), "The skill is unknown", if(missing(${reference}), "The reference is unknown", ${compared}))`,
    },
    analyses: { [AGREEMENT]: { kind: 'describe', variables: [AGREEMENT] } },
  };
  return result;
}
