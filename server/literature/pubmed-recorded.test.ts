import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { paperSchema } from '@/lib/literature/paper';
import { parsePapers } from '@/lib/literature/parse-papers';
import { parseSearch } from '@/lib/literature/parse-search';
import { hasSharedData, sharedPath } from '../testing/shared-data';

const recorded = (name: string) => readFileSync(sharedPath('data/pubmed/eutils', name), 'utf8');

describe.skipIf(!hasSharedData)('replies recorded from PubMed', () => {
  it('reads searches', () => {
    expect(parseSearch(recorded('esearch-basic.xml'))).toMatchObject({ count: 63, warnings: [] });
    expect(parseSearch(recorded('esearch-translation.xml')).translation).toContain('[Journal]');
    expect(parseSearch(recorded('esearch-empty.xml'))).toMatchObject({
      count: 0,
      pmids: [],
      warnings: [expect.stringContaining('abcXYZ')],
    });
  });

  it.each([
    ['efetch-two-old.xml', [{ pmid: '12091962', abstract: [] }, { pmid: '9997' }]],
    ['efetch-cited-pmids.xml', [{ pmid: '27797938', journal: 'Gut', year: 2017 }]],
    ['efetch-markup.xml', [{ pmid: '30108519' }]],
    ['efetch-mathml-collective.xml', [{ pmid: '29963580' }]],
    ['efetch-structured.xml', [{ pmid: '37822558' }]],
    ['efetch-vernacular.xml', [{ pmid: '38048813', abstract: [] }]],
    ['efetch-erratum.xml', [{ pmid: '35649368', retracted: false }]],
    ['efetch-book.xml', [{ pmid: '20301577', journal: null, book: { title: 'GeneReviews®' } }]],
    ['efetch-empty.xml', []],
  ])('reads %s', (name, papers) => {
    expect(parsePapers(recorded(name))).toMatchObject(papers);
  });

  it('flattens real markup', () => {
    const text = parsePapers(recorded('efetch-markup.xml'))[0].abstract[0].text;
    expect(text).toContain('V\u0307O2max');
    expect(text).toContain('ml·kg^-1·min^-1');
  });

  it.each([
    ['efetch-html-not-xml.html', 'could not be read'],
    ['error-429.json', 'could not be read'],
    ['error-epost-bad-db.xml', 'could not run'],
    ['error-esummary-no-id.xml', 'could not run'],
  ])('refuses %s', (name, words) => {
    expect(() => parsePapers(recorded(name))).toThrow(words);
    expect(() => parseSearch(recorded(name))).toThrow(words);
  });

  it('reads 163 assorted articles', () => {
    const packed = readFileSync(sharedPath('data/pubmed/bulk/articles-2025.xml.gz'));
    const papers = paperSchema.array().parse(parsePapers(gunzipSync(packed).toString()));
    expect(papers).toHaveLength(163);
    expect(papers.filter((paper) => !paper.year || !paper.journal)).toEqual([]);
    expect(papers.filter((paper) => paper.title.includes('No title'))).toEqual([]);
  });
});
