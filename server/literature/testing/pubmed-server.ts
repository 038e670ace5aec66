import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface PubMedRequest {
  method: string;
  url: string;
  utility: string;
  parameters: Record<string, string>;
}

/** Answers a request in the server's place and returns true, or returns false to leave it be. */
export type Interceptor = (request: PubMedRequest, response: ServerResponse) => boolean;

export interface PubMedServer {
  /** The value for WARDLAB_PUBMED_URL. */
  url: string;
  requests: PubMedRequest[];
  intercept: Interceptor | null;
  close(): Promise<void>;
}

/** Invented records, most relevant first. Their ids are beyond any that PubMed has issued. */
export const EXAMPLE_RECORDS = [
  {
    pmid: '99000001',
    title: 'Predicting readmission to intensive care from routine records.',
    group: 'Example Study Group',
    year: 2021,
    findings: 'Kidney function and length of stay were the strongest predictors of readmission.',
    retracted: false,
  },
  {
    pmid: '99000002',
    title: 'Risk models for hospital readmission and death: a systematic review.',
    group: 'Example Review Collaboration',
    year: 2023,
    findings: 'Few models reported calibration, and fewer were validated elsewhere.',
    retracted: false,
  },
  {
    pmid: '99000003',
    title: 'A discharge score for patients with diabetes.',
    group: 'Example Discharge Consortium',
    year: 2018,
    findings: 'The score predicted readmission in one hospital.',
    retracted: true,
  },
];

/** A query with this word finds nothing. Any other finds every example record. */
export const UNKNOWN_TERM = 'zzzunknown';

/** A stand-in for NCBI's E-utilities on loopback. */
export async function startPubMedServer({ port = 0 } = {}): Promise<PubMedServer> {
  const server = createServer(async (incoming, response) => {
    const url = incoming.url ?? '';
    const request: PubMedRequest = {
      method: incoming.method ?? '',
      url,
      utility: /(\w+)\.fcgi/.exec(url)?.[1] ?? '',
      parameters: Object.fromEntries(new URLSearchParams(await text(incoming))),
    };
    handle.requests.push(request);
    if (!handle.intercept?.(request, response)) answer(request, response);
  });
  await new Promise<void>((resolve) => server.listen(port, '127.0.0.1', resolve));

  const handle: PubMedServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/entrez/eutils/`,
    requests: [],
    intercept: null,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
  return handle;
}

function answer({ utility, parameters }: PubMedRequest, response: ServerResponse): void {
  response.setHeader('content-type', 'text/xml; charset=UTF-8');
  if (utility === 'esearch') {
    const term = parameters.term ?? '';
    const found = term.includes(UNKNOWN_TERM) ? [] : EXAMPLE_RECORDS;
    const pmids = found.map((record) => record.pmid);
    response.end(searchXml(pmids, term));
  } else if (utility === 'efetch') {
    const wanted = (parameters.id ?? '').split(',');
    const records = EXAMPLE_RECORDS.filter((record) => wanted.includes(record.pmid));
    // PubMed does not promise the order that was asked for.
    const articles = records.reverse().map(articleXml);
    response.end(`<PubmedArticleSet>${articles.join('')}</PubmedArticleSet>`);
  } else {
    response.writeHead(404).end();
  }
}

export function searchXml(pmids: string[], term: string, count = pmids.length): string {
  const escaped = term.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const notFound = `<ErrorList><PhraseNotFound>${UNKNOWN_TERM}</PhraseNotFound></ErrorList>`;
  return `<?xml version="1.0" encoding="UTF-8" ?>
    <eSearchResult>
      <Count>${count}</Count>
      <IdList>${pmids.map((pmid) => `<Id>${pmid}</Id>`).join('')}</IdList>
      <QueryTranslation>${escaped}</QueryTranslation>
      ${term.includes(UNKNOWN_TERM) ? notFound : ''}
    </eSearchResult>`;
}

function articleXml(record: (typeof EXAMPLE_RECORDS)[number]): string {
  const type = record.retracted ? 'Retracted Publication' : 'Journal Article';
  return `<PubmedArticle><MedlineCitation>
    <PMID>${record.pmid}</PMID>
    <Article>
      <Journal>
        <JournalIssue>
          <Volume>12</Volume><Issue>3</Issue><PubDate><Year>${record.year}</Year></PubDate>
        </JournalIssue>
        <ISOAbbreviation>J Example Med</ISOAbbreviation>
      </Journal>
      <ArticleTitle>${record.title}</ArticleTitle>
      <Pagination><MedlinePgn>101-9</MedlinePgn></Pagination>
      <Abstract>
        <AbstractText Label="BACKGROUND">This record is invented, for testing.</AbstractText>
        <AbstractText Label="RESULTS">${record.findings}</AbstractText>
      </Abstract>
      <AuthorList><Author><CollectiveName>${record.group}</CollectiveName></Author></AuthorList>
      <PublicationTypeList><PublicationType>${type}</PublicationType></PublicationTypeList>
    </Article>
  </MedlineCitation></PubmedArticle>`;
}
