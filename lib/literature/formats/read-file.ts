import { Refusal } from '../../refusal';
import type { Format } from '../import-limits';
import type { Entry } from './fields';
import { readMedline } from './medline';
import { readRis } from './ris';
import { readXmlFile } from './xml-file';

const SIGNS: [Format, RegExp][] = [
  ['xml', /^\s*(?=<)[^]*?<(?:PubmedArticleSet|PubmedArticle|MedlineCitationSet)[\s>/]/],
  ['medline', /^PMID- /m],
  ['ris', /^[ \t]*TY\s{1,2}-\s/m],
];

const FROM_PUBMED = 'In PubMed, choose Save and the format “PubMed”.';

/** Files that people mistake for these, each with what to do instead. */
const MISTAKES: [RegExp, string][] = [
  [/^\s*$/, 'The file is empty. Export it again.'],
  [/<ERROR>|"error"\s*:/i, `The file holds an error from PubMed, not records. ${FROM_PUBMED}`],
  [/<eSummaryResult/, `The file holds PubMed’s summaries, which have no abstracts. ${FROM_PUBMED}`],
  [
    /<e(?:Search|Spell)Result|"esearchresult"/,
    `The file holds a search, not its records. ${FROM_PUBMED}`,
  ],
  [/<html|<!doctype html/i, `The file is a web page. ${FROM_PUBMED}`],
  [
    /^[ \t]*@\w+\s*\{/m,
    'The file is BibTeX, which Wardlab writes but does not read. Export it as RIS.',
  ],
  [/^%PDF/, 'The file is a PDF. Export the paper’s citation as RIS.'],
  [/^PK\x03\x04/, 'The file is a zip archive or an Office document. Unpack it, or export RIS.'],
];

/** Goes by content, because exporters give any extension to any format. */
export function formatOf(start: string): Format {
  const found = SIGNS.map(([format, sign]) => ({ format, at: start.search(sign) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)[0];
  if (found) return found.format;
  const advice = MISTAKES.find(([sign]) => sign.test(start))?.[1];
  throw new Refusal(
    advice ??
      `The file is not RIS, .nbib or PubMed XML. ${FROM_PUBMED} In a reference manager, export RIS.`,
  );
}

const READERS = { ris: readRis, medline: readMedline, xml: readXmlFile };

export function readEntries(format: Format, chunks: Iterable<string>): Generator<Entry> {
  return READERS[format](chunks);
}
