// A protocol or report with the author's edits in it, and all that an editor needs to know of it.
import { listFacts, type Fact } from '../documents/facts';
import type { DocumentKind, Inline, Section, StudyDocument } from '../documents/model';
import { readPassage } from '../documents/passage-text';
import { runsOf } from '../documents/prose';
import { writeProtocol } from '../documents/protocol';
import { writeReport } from '../documents/report';
import type { DocumentSources } from '../documents/sources';
import { sectionDifferences, type SectionDifferences } from './differences';
import { flagKey, flagsIn, type Flag } from './flags';
import { contentOf, isSameLine, linesOf, plainText, textOf, type Line } from './lines';
import type { Current } from './live-facts';
import { placesOf, settle, staleIn, withEdits, withFactsOf } from './overlay';
import type { Place, SectionEdit } from './overlay';
import { specTexts } from './typed-numbers';

export type Edits = Map<string, SectionEdit>;

export interface EditableSection {
  id: string;
  /** What the template says today. */
  template: Line[];
  /** Null where the author has changed nothing. */
  places: Place[] | null;
}

export interface EditedDocument {
  document: StudyDocument;
  sections: EditableSection[];
  /** The figures that may be inserted. */
  facts: Fact[];
  flags: Flag[];
  /** How the author's text departs from the template's. */
  reworded: SectionDifferences[];
}

function citableIn({ results, spec, reading, papers }: DocumentSources): Current {
  const facts = listFacts(results, spec, reading);
  return {
    facts: facts.map(({ path, text }) => ({ type: 'fact', path, text })),
    paperIds: papers.map(({ id }) => id),
  };
}

/** The lines of the passages and the plan, which a template passes on as they were typed. */
function typedLines({ passages, plan, papers }: DocumentSources, facts: Fact[]): Inline[][] {
  const texts = [...Object.values(passages), ...Object.values(plan?.sections ?? {})];
  return texts.flatMap((text) => readPassage(text, { facts, papers }).flatMap(runsOf));
}

function flagsOf(section: EditableSection, sources: DocumentSources, known: Known): Flag[] {
  const { id, template, places } = section;
  const shown = places ? settle(places) : template;
  const holds = (line: Line, typed: Inline[]) => textOf(line).includes(plainText(typed));
  // What was typed into a passage must not vouch for itself.
  const stock = template.map((line) =>
    known.typed.reduce((text, typed) => text.replace(plainText(typed), ' '), textOf(line)),
  );
  const authored = shown.filter(
    (line) =>
      !(template.includes(line) || template.some((each) => isSameLine(each, line))) ||
      known.typed.some((typed) => holds(line, typed)),
  );
  const vouchers = { texts: [...known.texts, ...stock], papers: sources.papers };
  return authored.flatMap((line) => flagsIn(contentOf(line), id, vouchers));
}

interface Known {
  typed: Inline[][];
  texts: string[];
}

/** A template's own sentence may hold a passage as short as "No", so only these are looked for. */
const mayHoldFigure = (content: Inline[]) => /\d|\s/.test(plainText(content));

const UNCHECKED = 'Not fully checked. Typed numbers or citations match nothing in the study, in';
const OUT_OF_DATE = 'Partly out of date. The study has changed under edited passages, in';

function noticeOf(opening: string, headings: string[]): string[] {
  return headings.length > 0 ? [`${opening}: ${headings.join('; ')}.`] : [];
}

/** `checked` has the keys of the flags that an author has vouched for. */
export function editedDocument(
  kind: DocumentKind,
  sources: DocumentSources,
  edits: Edits,
  checked: string[] = [],
): EditedDocument {
  const citable = citableIn(sources);
  let written: Section[] = [];
  let revised: Section[] = [];
  const write = kind === 'protocol' ? writeProtocol : writeReport;
  const document = write({
    ...sources,
    revise(sections) {
      written = sections;
      return (revised = withEdits(sections, edits, citable));
    },
  });

  const current = withFactsOf(written, citable);
  const sections = written.map(({ id, blocks }): EditableSection => {
    const [template, edit] = [linesOf(blocks), edits.get(id)];
    return { id, template, places: edit ? placesOf(template, edit, current) : null };
  });
  const { results, spec, reading, dataset } = sources;
  const facts = listFacts(results, spec, reading);
  const known = {
    typed: typedLines(sources, facts).filter(mayHoldFigure),
    texts: [
      ...current.facts.map(({ text }) => text),
      ...specTexts(spec),
      ...[reading.entry, reading.index, ...reading.criteria].map((text) => text ?? ''),
      ...Object.values(reading.names).map(({ text }) => text),
      ...Object.values(spec.codeLists ?? {}).flatMap(({ codes }) => codes),
      dataset.name,
    ],
  };
  const flags = sections
    .flatMap((section) => flagsOf(section, sources, known))
    .filter((flag) => !checked.includes(flagKey(flag)));
  const stale = sections.filter(({ places }) => staleIn(places ?? []).length > 0);
  const headingsOf = (ids: string[]) =>
    written.filter(({ id }) => ids.includes(id)).map(({ heading }) => heading);
  document.notices.push(
    ...noticeOf(UNCHECKED, headingsOf(flags.map(({ sectionId }) => sectionId))),
    ...noticeOf(OUT_OF_DATE, headingsOf(stale.map(({ id }) => id))),
  );
  return {
    document,
    sections,
    facts,
    flags,
    reworded: sectionDifferences(
      written.filter(({ id }) => edits.has(id)),
      revised.filter(({ id }) => edits.has(id)),
    ),
  };
}
