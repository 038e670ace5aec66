import { completedChecklists } from '@/lib/documents/guidelines/completed';
import { CITATION_STYLE_IDS, type CitationStyle, type StudyDocument } from '@/lib/documents/model';
import { withStyle } from '@/lib/documents/references/in-style';
import { formatDate } from '@/lib/present/format';
import { Refusal } from '@/lib/refusal';
import { writeStudyFile } from '@/lib/study/study-file';
import { actorOf } from '../auth/auth';
import { figureFiles, tableFiles, WRITERS } from '../export/files';
import { toZip, type Files } from '../export/zip';
import type { Caller } from '../tools/define';
import { tools } from '../tools/registry';
import { failureResponse } from './failure';

const CONTENT_TYPES: Record<string, string> = {
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  pdf: 'application/pdf',
  md: 'text/markdown; charset=utf-8',
  zip: 'application/zip',
  yaml: 'application/yaml; charset=utf-8',
  ris: 'application/x-research-info-systems; charset=utf-8',
  bib: 'application/x-bibtex; charset=utf-8',
  json: 'application/json; charset=utf-8',
};

type Maker = (id: string, caller: Caller, style?: CitationStyle) => Promise<Buffer | string>;

function inEveryFormat(
  name: string,
  load: (id: string, caller: Caller) => Promise<StudyDocument>,
): [string, Maker][] {
  return Object.entries(WRITERS).map(([ending, write]) => [
    `${name}.${ending}`,
    async (id, caller, style) => write(withStyle(await load(id, caller), style)),
  ]);
}

const report = (studyId: string, caller: Caller) => tools.getReport.invoke({ studyId }, caller);

async function checklist(studyId: string, caller: Caller): Promise<StudyDocument> {
  const checklists = await tools.checkReport.invoke({ studyId }, caller);
  return completedChecklists(await report(studyId, caller), checklists);
}

function exhibits(kind: string, filesOf: (of: StudyDocument) => Files | Promise<Files>): Maker {
  return async (studyId, caller) => {
    const files = await filesOf(await report(studyId, caller));
    if (Object.keys(files).length === 0)
      throw new Refusal(`This report has no ${kind}.`, 'notFound');
    return toZip(files);
  };
}

async function rerunBundle(studyId: string, caller: Caller): Promise<Buffer> {
  return toZip(await tools.getRerunBundle.invoke({ studyId }, caller));
}

async function submittedProtocol(submissionId: string, caller: Caller): Promise<StudyDocument> {
  const submission = await tools.getSubmission.invoke({ submissionId }, caller);
  const { document, number, status, decidedAt, reviewerName } = submission;
  const decision = decidedAt ? ` by ${reviewerName} on ${formatDate(decidedAt)}` : '';
  return { ...document, byline: [...document.byline, `Version ${number}, ${status}${decision}`] };
}

async function studyFile(studyId: string, caller: Caller): Promise<string> {
  return writeStudyFile((await tools.getStudy.invoke({ studyId }, caller)).spec);
}

async function resultsFile(studyId: string, caller: Caller): Promise<string> {
  const run = await tools.getResults.invoke({ studyId }, caller);
  if (!run) throw new Refusal('There are no results yet.', 'notFound');
  return JSON.stringify(run.results, null, 2);
}

function referencesFile(citationFormat: 'ris' | 'bibtex'): Maker {
  return async (studyId, caller) =>
    (await tools.exportReferences.invoke({ studyId, citationFormat }, caller)).text;
}

// Each goes through a tool, so a download needs the same permission as the page that offers it.
export const FILES = {
  study: new Map<string, Maker>([
    ...inEveryFormat('report', report),
    ...inEveryFormat('checklist', checklist),
    ['figures.zip', exhibits('figures', figureFiles)],
    ['tables.zip', exhibits('tables', tableFiles)],
    ['rerun.zip', rerunBundle],
    ...inEveryFormat('protocol', (studyId, caller) =>
      tools.getProtocolDraft.invoke({ studyId }, caller),
    ),
    ['study.yaml', studyFile],
    ['results.json', resultsFile],
    ['references.ris', referencesFile('ris')],
    ['references.bib', referencesFile('bibtex')],
  ]),
  submission: new Map<string, Maker>(inEveryFormat('protocol', submittedProtocol)),
};

interface WantedFile {
  of: keyof typeof FILES;
  id: string;
  file: string;
  style?: CitationStyle;
}

export async function makeFile({ of, id, file, style }: WantedFile, caller: Caller) {
  const make = FILES[of].get(file);
  if (!make) throw new Refusal('There is no such file.', 'notFound');
  const type = CONTENT_TYPES[file.split('.')[1] ?? ''] ?? 'application/octet-stream';
  return { content: await make(id, caller, style), type };
}

function styleIn({ url }: Request): CitationStyle | undefined {
  const wanted = new URL(url).searchParams.get('style');
  const style = CITATION_STYLE_IDS.find((each) => each === wanted);
  if (style || wanted === null) return style;
  throw new Refusal(`The style of references must be one of ${CITATION_STYLE_IDS.join(', ')}.`);
}

export async function download(request: Request, wanted: WantedFile): Promise<Response> {
  try {
    const caller = { actor: await actorOf(request.headers) };
    const { content, type } = await makeFile({ ...wanted, style: styleIn(request) }, caller);
    return new Response(new Uint8Array(Buffer.from(content)), {
      headers: {
        'content-type': type,
        'content-disposition': `attachment; filename="${wanted.file}"`,
        'cache-control': 'no-store',
      },
    });
  } catch (error) {
    return failureResponse('A download', error);
  }
}
