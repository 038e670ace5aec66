import { phraseOf } from '../study/plan/template';
import { assemble } from './assemble';
import { aims, background, designName, inOneSentence, namedOutcomes } from './common/background';
import { attritionTable } from './common/cohort-flow';
import { appendixTable, exactDefinitions } from './common/definitions';
import { variablesTable } from './common/variables';
import { Draft } from './draft';
import type { Block, StudyDocument } from './model';
import { blocks, paragraph } from './prose';
import { abstract } from './report/abstract';
import { declarations } from './report/declarations';
import { discussion } from './report/discussion';
import { methods } from './report/methods';
import { intendedUse } from './report/model-use';
import { results } from './report/results';
import type { DocumentSources } from './sources';

/** Both guidelines ask that a title name the design, and TRIPOD+AI the patients and the outcome. */
function subtitleOf(draft: Draft): string {
  const population = phraseOf(draft.sources.plan, 'population');
  const among = population ? ` in ${population}` : '';
  if (draft.plannedPredictions.length === 0) return `A ${designName(draft)}${among}`;
  const isExternal = draft.plannedPredictions.some(([, { validateOn }]) => validateOn);
  return `Development and ${isExternal ? 'external' : 'internal'} validation of a prediction model for ${namedOutcomes(draft)}${among}: a ${designName(draft)}`;
}

function introduction(draft: Draft): Block[] {
  return blocks(
    background(draft),
    intendedUse(draft),
    draft.planSection('question'),
    paragraph(`This study set out ${inOneSentence(aims(draft))}.`),
  );
}

function appendix(draft: Draft): Block[] {
  return blocks(
    draft.supplements,
    appendixTable(draft, attritionTable(draft)),
    appendixTable(draft, variablesTable(draft)),
    exactDefinitions(draft),
  );
}

/** A journal manuscript. Its methods follow the study as it was run, not as the plan foresaw it. */
export function writeReport(sources: DocumentSources): StudyDocument {
  const draft = new Draft(sources);
  return assemble(draft, {
    kind: 'report',
    subtitle: subtitleOf(draft),
    body: [
      { id: 'abstract', heading: 'Abstract', blocks: abstract(draft) },
      { id: 'introduction', heading: 'Introduction', blocks: introduction(draft) },
      { id: 'methods', heading: 'Methods', blocks: methods(draft) },
      { id: 'results', heading: 'Results', blocks: results(draft) },
      { id: 'discussion', heading: 'Discussion', blocks: discussion(draft) },
      { id: 'declarations', heading: 'Declarations', blocks: declarations(draft) },
    ],
    appendix: { id: 'appendix', heading: 'Appendix', blocks: appendix(draft) },
  });
}
