import type { Element } from '@xmldom/xmldom';
import { allAt, parseReply, textAt, textOf, unreadableReply } from './xml';

export interface SearchHits {
  count: number;
  /** Most relevant first. */
  pmids: string[];
  translation: string;
  warnings: string[];
}

const WARNINGS: Record<string, (term: string) => string> = {
  'ErrorList/PhraseNotFound': (term) => `PubMed did not find “${term}” and searched without it.`,
  'ErrorList/FieldNotFound': (term) => `PubMed has no field called “${term}” and ignored it.`,
  'WarningList/PhraseIgnored': (term) => `PubMed ignored “${term}”.`,
  'WarningList/QuotedPhraseNotFound': (term) => `PubMed did not find the exact phrase “${term}”.`,
  'WarningList/OutputMessage': (message) => `PubMed says: ${message}`,
};

/** Reads an esearch reply in XML. */
export function parseSearch(xml: string): SearchHits {
  const root = parseReply(xml, 'eSearchResult');
  const count = textAt(root, 'Count') ?? '';
  const pmids = allAt(root, 'IdList/Id').map(textOf);
  if (![count, ...pmids].every((digits) => /^\d{1,12}$/.test(digits))) throw unreadableReply();
  if (Number(count) > 0 && pmids.length === 0) throw unreadableReply();
  return {
    count: Number(count),
    pmids: [...new Set(pmids)],
    translation: textAt(root, 'QueryTranslation') ?? '',
    warnings: warningsIn(root),
  };
}

function warningsIn(root: Element): string[] {
  return Object.entries(WARNINGS).flatMap(([path, describe]) =>
    allAt(root, path)
      .map((element) => textOf(element).replace(/^"(.*)"$/, '$1'))
      .filter((text) => text && text !== 'No items found.')
      .map(describe),
  );
}
