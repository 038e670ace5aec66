import type { ServerResponse } from 'node:http';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { searchPubMed } from './pubmed';
import { MAX_WAITING, takeTurn } from './pubmed-queue';
import { MAX_REPLY_BYTES } from './pubmed-request';
import {
  searchXml,
  startPubMedServer,
  UNKNOWN_TERM,
  type PubMedServer,
} from './testing/pubmed-server';

const KEY = 'key-that-must-stay-private';
let server: PubMedServer;

beforeEach(async () => {
  server = await startPubMedServer();
  vi.stubEnv('WARDLAB_PUBMED_URL', server.url);
  vi.stubEnv('WARDLAB_PUBMED_API_KEY', KEY);
  vi.stubEnv('WARDLAB_PUBMED_EMAIL', 'admin@example.org');
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await server.close();
});

/** Answers the first `times` requests in the server's place. */
function answerWith(reply: (response: ServerResponse) => unknown, times = Infinity) {
  server.intercept = (_request, response) => {
    if (server.requests.length > times) return false;
    reply(response);
    return true;
  };
}

const status = (code: number) => (response: ServerResponse) =>
  response.writeHead(code, { 'retry-after': '0', location: '/moved' }).end(`{"api-key":"${KEY}"}`);

async function expectUnavailable(search: Promise<unknown>, words: string) {
  const error = await search.catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'Refusal', kind: 'unavailable' });
  expect(error.message).toContain(words);
  expect(error.message).not.toContain(KEY);
}

describe('searchPubMed', () => {
  it('posts a search by relevance, and returns papers in that order', async () => {
    const result = await searchPubMed(' sepsis & <shock ');
    expect(result).toMatchObject({ query: 'sepsis & <shock', count: 3, warnings: [] });
    expect(result.papers.map(({ pmid, retracted }) => [pmid, retracted])).toEqual([
      ['99000001', false],
      ['99000002', false],
      ['99000003', true],
    ]);
    const identity = { db: 'pubmed', tool: 'wardlab', email: 'admin@example.org', api_key: KEY };
    expect(server.requests).toMatchObject([
      {
        method: 'POST',
        url: '/entrez/eutils/esearch.fcgi',
        parameters: { ...identity, term: 'sepsis & <shock', sort: 'relevance', retmax: '20' },
      },
      { method: 'POST', url: '/entrez/eutils/efetch.fcgi', parameters: identity },
    ]);
  });

  it('reports no hits as a result, with the word that was not found', async () => {
    const result = await searchPubMed(UNKNOWN_TERM);
    expect(result).toMatchObject({ count: 0, papers: [] });
    expect(result.warnings).toEqual([expect.stringContaining(UNKNOWN_TERM)]);
    expect(server.requests).toHaveLength(1);
  });

  it('gives the true count, and names a record that did not come back', async () => {
    answerWith((response) => response.end(searchXml(['99000002', '7'], 'sepsis', 40362)), 1);
    expect(await searchPubMed('sepsis')).toMatchObject({
      count: 40362,
      papers: [{ pmid: '99000002' }],
      warnings: ['PubMed did not return PMID 7.'],
    });
  });

  it('refuses a faulty query without sending it', async () => {
    await expect(searchPubMed('(sepsis')).rejects.toMatchObject({ kind: 'invalid' });
    expect(server.requests).toEqual([]);
  });

  it.each([
    ['a 429', status(429)],
    ['a 503', status(503)],
    ['a dropped connection', (response: ServerResponse) => response.destroy()],
  ])('tries again after %s', async (_name, reply) => {
    answerWith(reply, 2);
    expect((await searchPubMed('sepsis')).papers).toHaveLength(3);
  });

  it.each([
    [429, 3, 'too many requests'],
    [502, 3, 'HTTP 502'],
    [400, 1, 'WARDLAB_PUBMED_API_KEY'],
    [403, 1, 'cannot be reached'],
    [307, 1, 'redirected'],
  ])('gives up on HTTP %i after %i requests', async (code, requests, words) => {
    answerWith(status(code));
    await expectUnavailable(searchPubMed('sepsis'), words);
    expect(server.requests).toHaveLength(requests);
  });

  it.each([
    ['an error', `<eSearchResult><ERROR>Bad ${KEY}</ERROR></eSearchResult>`, 'could not run'],
    ['a web page', `<html><body>Busy ${KEY}</body></html>`, 'could not be read'],
    ['half a reply', '<eSearchResult><Count>0</Count>', 'could not be read'],
    ['hits with no ids', searchXml([], 'sepsis', 5), 'could not be read'],
    ['nothing', '', 'could not be read'],
  ])('does not take %s in HTTP 200 for no results', async (_name, body, words) => {
    answerWith((response) => response.end(body));
    await expectUnavailable(searchPubMed('sepsis'), words);
  });

  it('stops reading an oversized reply', async () => {
    answerWith((response) => response.end(Buffer.alloc(MAX_REPLY_BYTES + 1)));
    await expectUnavailable(searchPubMed('sepsis'), 'too large');
  });

  it.each([
    ['never starts', () => {}],
    ['never ends', (response: ServerResponse) => response.write('<eSearchResult>')],
  ])('gives up on a reply that %s', async (_name, reply) => {
    answerWith(reply);
    await expectUnavailable(searchPubMed('sepsis', { timeoutMs: 200 }), 'did not answer in time');
  });

  it('says that the study can go on when offline', async () => {
    await server.close();
    await expectUnavailable(searchPubMed('sepsis'), 'cannot be reached from this server');
    await expectUnavailable(searchPubMed('sepsis'), 'study can go on');
  });

  it('stops when cancelled', async () => {
    const controller = new AbortController();
    answerWith(() => controller.abort());
    await expect(searchPubMed('sepsis', { signal: controller.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect(server.requests).toHaveLength(1);
  });
});

describe('the queue', () => {
  it('holds each request until the pause after the one before has passed', async () => {
    const events: string[] = [];
    await takeTurn(40);
    setTimeout(() => events.push('during the pause'), 1);
    await Promise.all(['a', 'b'].map((name) => takeTurn(1).then(() => events.push(name))));
    expect(events).toEqual(['during the pause', 'a', 'b']);
  });

  it('refuses a request when it is full', async () => {
    const waiting = Array.from({ length: MAX_WAITING }, () => takeTurn(0));
    await expect(takeTurn(0)).rejects.toMatchObject({ kind: 'limit' });
    await Promise.all(waiting);
  });
});
