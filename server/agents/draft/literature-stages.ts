// A study can do without papers, so with none to be had these stages are skipped.
import { counted } from '@/lib/documents/prose';
import { COLUMN_IDS } from '@/lib/literature/evidence';
import type { Paper } from '@/lib/literature/paper';
import type { Source } from '@/lib/literature/search';
import { formatCount } from '@/lib/present/format';
import { isRefusal } from '@/lib/refusal';
import { saveEvidence } from '../../literature/evidence';
import { gapOf, saveGap } from '../../literature/gap';
import { importedCount } from '../../literature/imports';
import { decidePapers, keptReferences } from '../../literature/references';
import { searchResults } from '../../literature/results';
import { searchForStudy } from '../../literature/searches';
import { savedStrategy, saveStrategy, strategyOf } from '../../literature/strategy';
import { contextOf } from '../context';
import { proposeStrategy } from '../literature/literature';
import { proposeEvidence } from '../literature/evidence';
import { proposeGap } from '../literature/gap';
import { leftAsItWas, unlessUnsound, yieldingToEdits, type StageWork, type Work } from './work';

/** Few enough for a person to check each. */
const MOST_PAPERS = 5;
const SOURCE_NAMES = { pubmed: 'PubMed', imported: 'The imported records' };

function isQuotable({ retracted, concern, abstract }: Paper): boolean {
  return !retracted && !concern && abstract.length > 0;
}

async function chooseKeywords(work: Work): Promise<void> {
  const { study } = work;
  if (await savedStrategy(study.id)) return;
  work.report('Choosing keywords');
  const drawn = await strategyOf(study);
  const proposed = await unlessUnsound(proposeStrategy(await contextOf(work), drawn));
  if (!proposed) return;
  await work.confirm();
  await yieldingToEdits(saveStrategy(study, proposed.strategy, drawn));
}

/** PubMed, or if it is out of reach whatever records the study has imported. */
async function search({ study, actor, signal, report }: Work) {
  const sources: Source[] =
    (await importedCount(study.id)) > 0 ? ['pubmed', 'imported'] : ['pubmed'];
  const failures: string[] = [];
  for (const source of sources) {
    report(source === 'pubmed' ? 'Searching PubMed' : 'Searching the imported records');
    try {
      const request = { source, personName: `Draft it all, for ${actor.name}` };
      return { searchId: await searchForStudy(study, request, signal), failures };
    } catch (error) {
      if (!isRefusal(error) || signal?.aborted) throw error;
      failures.push(error.message);
    }
  }
  return { failures };
}

export const papersStage: StageWork = async (work) => {
  const { study } = work;
  if (study.referenceCount > 0) return leftAsItWas('papers');
  await chooseKeywords(work);
  const { searchId, failures: cautions } = await search(work);
  if (!searchId) {
    const notes = ['The draft goes on without papers. The keywords are ready for a later search.'];
    return { how: 'skipped', notes, cautions };
  }

  const found = await searchResults(study, { searchId, show: 'undecided' });
  const papers = found.results
    .map(({ paper }) => paper)
    .filter(isQuotable)
    .slice(0, MOST_PAPERS);
  const { source, count } = found.search;
  const tally = `${SOURCE_NAMES[source]} gave ${formatCount(count)} ${count === 1 ? 'record' : 'records'}.`;
  if (papers.length === 0) {
    const notes = [`${tally} There was none to keep. Widen the keywords, and search again.`];
    return { how: 'skipped', notes, cautions };
  }
  await work.confirm();
  await decidePapers(
    study.id,
    papers.map(({ id }) => ({ paperId: id, decision: 'kept' })),
  );
  return {
    how: 'done',
    notes: [
      `${tally} The draft kept ${counted(papers.length, 'paper')}, by nearness to the plan’s words.`,
    ],
    cautions: [...cautions, 'Nobody has read them. Drop any that do not fit.'],
    details: papers.map(({ title, year }) => `${title} (${year ?? 'undated'})`),
  };
};

async function papersWithEmptyRows(studyId: string): Promise<Paper[]> {
  const kept = await keptReferences(studyId);
  return kept
    .filter(({ paper }) => isQuotable(paper))
    .slice(0, MOST_PAPERS)
    .filter(({ evidence }) => Object.keys(evidence).length === 0)
    .map(({ paper }) => paper);
}

export const evidenceStage: StageWork = async (work) => {
  const { id: studyId } = work.study;
  const context = await contextOf(work);
  if (!context.papers.some(isQuotable)) {
    return { how: 'skipped', notes: ['There are no abstracts to quote.'] };
  }
  const notes: string[] = [];
  const cautions: string[] = [];
  const papers = await papersWithEmptyRows(studyId);
  let filled = 0;
  for (const [place, paper] of papers.entries()) {
    work.report(`Reading abstract ${place + 1} of ${papers.length}`);
    const edits = await unlessUnsound(proposeEvidence(context, paper, COLUMN_IDS));
    if (!edits?.length) cautions.push(`Nothing could be quoted from “${paper.title}”.`);
    const isStillEmpty = (await papersWithEmptyRows(studyId)).some(({ id }) => id === paper.id);
    if (!edits?.length || !isStillEmpty) continue;
    await work.confirm();
    await saveEvidence(studyId, edits);
    filled += 1;
  }
  if (filled > 0) notes.push(`The evidence table was filled in for ${counted(filled, 'paper')}.`);

  const before = await gapOf(studyId);
  if (before.claims.length === 0 && !before.statement.trim()) {
    work.report('Summarising what they leave open');
    const proposed = await unlessUnsound(proposeGap(await contextOf(work)));
    await work.confirm();
    if (proposed) await yieldingToEdits(saveGap(studyId, proposed.gap, before));
    else cautions.push('The model’s summary of the gap failed the checks, so there is none.');
    notes.push((await gapOf(studyId)).statement);
  }
  if (notes.length + cautions.length === 0) return leftAsItWas('its evidence and a summary');
  const said = notes.filter(Boolean);
  return { how: said.length > 0 ? 'done' : 'skipped', notes: said, cautions };
};
