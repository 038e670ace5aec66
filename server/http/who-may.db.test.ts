// Every tool, download and upload, over its real transport, as each kind of person.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { db } from '../db/client';
import { poolFor } from '../db/pool';
import { startPubMedServer } from '../literature/testing/pubmed-server';
import { listTools } from '../mcp/tool-list';
import { addStudy, allTools, call, outcomeOf } from '../testing/clinic';
import { damaged, EFFORT, withOddValues } from '../testing/fuzz/damage';
import { inputFor, mcpInputFor, samplesFor } from '../tools/testing/samples';
import { appRouter } from '../trpc/router';
import { FILES } from './downloads';
import { JSON_TYPES, routes, send, sendJson, sendToMcp } from './testing/routes';
import { PRIVATE, setStage } from './testing/stage';
import { answerFor, DOWNLOADS, MCP_TOOLS, PEOPLE, ROUTES, TOOLS, UPLOADS } from './testing/who-may';

/** Other refusals with that status, such as of a job that is not there, come after access. */
const HIDDEN =
  /no such (study|dataset|protocol|submission|draft|code list|token|call|message)|no instructions/i;

let people, ids, samples, pubmed, listener;
let connections = 0;

beforeAll(async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  pubmed = await startPubMedServer();
  vi.stubEnv('WARDLAB_PUBMED_URL', pubmed.url);
  listener = createServer((socket) => {
    connections += 1;
    socket.destroy();
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  ({ people, ids } = await setStage());
  const study = await call(people.author.actor, 'getStudy', ids);
  samples = { ...samplesFor(study, listener.address().port), ...ids };
});

afterAll(async () => {
  listener.close();
  await pubmed.close();
});

function answerOf(status, text) {
  if (status === 401 || status === 403) return String(status);
  // MCP refuses, and fails, inside a reply of status 200.
  if (status === 500 || text.includes('fault of its own')) return 'a fault';
  const isRefused = status === 404 || /"isError":true|^{[^{]*"error"/.test(text);
  return isRefused && HIDDEN.test(text) ? '404' : 'in';
}

const TRANSPORTS = {
  MCP: [
    MCP_TOOLS,
    (name, { client }) =>
      sendToMcp(client, 'tools/call', { name, arguments: mcpInputFor(name, samples) }),
  ],
  'MCP resources': [
    new Map([['study.yaml', 'members']]),
    (file, { client }) =>
      sendToMcp(client, 'resources/read', { uri: `wardlab://studies/${ids.studyId}/${file}` }),
  ],
  downloads: [
    DOWNLOADS,
    (name, { browser }) => {
      const [of, file] = name.split('/');
      const folder = of === 'study' ? `studies/${ids.studyId}` : `submissions/${ids.submissionId}`;
      return send('GET', `/api/${folder}/${file}`, browser);
    },
  ],
  uploads: [
    UPLOADS,
    (route, { browser }) => {
      const path = route.replace('[id]', /papers/.test(route) ? ids.studyId : samples.uploadId);
      return send('PUT', `${path}?name=a.txt`, browser, 'PMID- 2\nTI  - A title');
    },
  ],
  tRPC: [
    TOOLS,
    (name, { browser }) => sendJson(`/api/trpc/${name}`, browser, inputFor(name, samples)),
  ],
};

/** A token is a clinician or it is dead, so MCP has no 403 for a role. */
function expectedOf(transport, audience, who) {
  const answer = answerFor(audience, who);
  return transport.startsWith('MCP') && answer === '403' ? '401' : answer;
}

/** Makes the calls that `isWanted` picks, and lists those that were answered otherwise. */
async function surprisesAmong(transport, isWanted) {
  const [table, ask] = TRANSPORTS[transport];
  const isFinal = ([name]) => Number(/^(delete|remove|revoke|withdraw)/.test(name));
  const surprises = [];
  for (const [name, audience] of [...table].sort((a, b) => isFinal(a) - isFinal(b))) {
    for (const who of Object.keys(PEOPLE)) {
      const expected = expectedOf(transport, audience, who);
      if (expected === '.' || !isWanted({ name, audience, expected, who })) continue;
      const response = await ask(name, people[who]);
      const text = await response.text();
      const mayKnow = expected === 'in' && !['stranger', 'ungranted'].includes(who);
      const answer =
        !mayKnow && text.includes(PRIVATE) ? 'a leak' : answerOf(response.status, text);
      if (answer !== expected)
        surprises.push(`${name} gave ${who} ${answer}: ${text.slice(0, 200)}`);
    }
  }
  return surprises;
}

/** A hash of each table, but for the two that record a token's use even when it is refused. */
async function everythingStored() {
  const { rows } = await poolFor('app').query(`
    SELECT tablename, md5(query_to_xml(format('TABLE %I', tablename), true, true, '')::text)
    FROM pg_tables WHERE schemaname = 'public' AND tablename NOT IN ('ClientCall', 'AccessToken')
    ORDER BY tablename`);
  return rows;
}

describe('the table of who may do what', () => {
  const expectRows = (table, names) => expect([...table.keys()].sort()).toEqual(names.sort());

  it('has a row for every tool, MCP tool, download, upload and route', () => {
    expectRows(TOOLS, Object.keys(appRouter._def.procedures));
    expectRows(
      MCP_TOOLS,
      listTools().map(({ name }) => name),
    );
    const namesOf = ([of, files]) => [...files.keys()].map((file) => `${of}/${file}`);
    expectRows(DOWNLOADS, Object.entries(FILES).flatMap(namesOf));
    expectRows(
      UPLOADS,
      Object.keys(routes).filter((route) => routes[route].PUT),
    );
    const methodsOf = ([route, handlers]) => [route, Object.keys(handlers).sort()];
    expect(Object.fromEntries(Object.entries(routes).map(methodsOf))).toEqual(ROUTES);
  });

  it('leaves to admins each tool that takes an address', () => {
    const takesAddress = ({ input }) =>
      /"(\w*(url|uri|host|endpoint|issuer|address))":\{/i.test(
        JSON.stringify(z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' })),
      );
    const taking = Object.keys(allTools).filter((name) => takesAddress(allTools[name]));
    expect(taking).toEqual(['saveModel', 'testConnection', 'previewSchema', 'startAttaching']);
    expect(taking.filter((name) => TOOLS.get(name) !== 'admins')).toEqual([]);
  });
});

describe('whoever may not', () => {
  it.each(Object.keys(TRANSPORTS))('is refused over %s, and changes nothing', async (transport) => {
    const before = await everythingStored();
    expect(await surprisesAmong(transport, ({ expected }) => expected !== 'in')).toEqual([]);
    expect(await everythingStored()).toEqual(before);
  });

  it('gets no part of a study by naming it beside a study of their own', async () => {
    const { actor, browser } = people.stranger;
    const given = { ...samples, studyId: await addStudy(actor, ids.datasetId) };
    const include = {
      ...{ searches: true, paperFiles: true, questions: true, comments: true },
      turns: { include: { proposals: true } },
    };
    const theirs = () => db.study.findUnique({ where: { id: ids.studyId }, include });
    const before = await theirs();
    const naming = [...TOOLS.keys()].filter((name) => {
      const fields = Object.keys(allTools[name].input.shape ?? {});
      return fields.includes('studyId') && fields.filter((field) => field in ids).length > 1;
    });
    expect(naming).toContain('getRun');
    for (const name of naming) {
      const response = await sendJson(`/api/trpc/${name}`, browser, inputFor(name, given));
      const text = await response.text();
      expect.soft(text, name).not.toContain(PRIVATE);
      if (allTools[name].effect === 'reads') expect.soft(response.status, name).toBe(404);
    }
    expect(await theirs()).toEqual(before);
    expect(await db.comment.count({ where: { threadId: ids.threadId } })).toBe(0);
  });

  it('gains nothing by a token in the browser’s routes, or by a cookie in MCP’s', async () => {
    const { browser, client } = people.author;
    const responses = [
      await sendJson('/api/trpc/listStudies', client),
      await send('GET', `/api/studies/${ids.studyId}/study.yaml`, client),
      await sendToMcp(browser, 'tools/list'),
    ];
    expect(responses.map(({ status }) => status)).toEqual([401, 401, 401]);
  });

  it('cannot have a signed-in browser post from another site, to any route', async () => {
    const { browser, client } = people.allRoles;
    for (const [route, methods] of Object.entries(ROUTES)) {
      const path = route.replace(/\[.*?]/g, 'markNotificationsRead');
      for (const method of methods.filter((method) => method !== 'GET')) {
        const headers = { ...browser, ...client, origin: 'https://elsewhere.example' };
        const response = await send(method, path, headers, '{}');
        expect(await response.text(), route).toContain('Another site may not');
      }
    }
  });

  it('cannot change the example, even as its author', async () => {
    const studyId = await addStudy(people.author.actor, ids.datasetId);
    await db.study.update({ where: { id: studyId }, data: { example: true } });
    const use = (who, name) =>
      call(people[who].actor, name, inputFor(name, { ...samples, studyId }));
    for (const [name, { effect, input }] of Object.entries(allTools)) {
      if (!input.shape?.studyId) continue;
      if (effect === 'reads' || name === 'copyStudy') continue;
      await expect(use('author', name), name).rejects.toThrow('The example cannot be changed');
    }
    for (const name of ['getStudy', 'getProtocolDraft', 'copyStudy']) {
      expect(await outcomeOf(use('stranger', name)), name).toBe('accepted');
    }
    expect(await outcomeOf(use('ungranted', 'getStudy'))).toBe('notFound');
    await db.study.delete({ where: { id: studyId } });
  });
});

describe('whoever may', () => {
  const isAllowed = ({ expected }) => expected === 'in';

  // The samples' texts, hosts and URLs are all the listener's address.
  it('is let in over tRPC, and only an admin has the server call an address', async () => {
    const isOfAdmins = ({ audience }) => audience === 'admins';
    expect(await surprisesAmong('tRPC', (of) => isAllowed(of) && !isOfAdmins(of))).toEqual([]);
    expect(connections).toBe(0);
    samples.tokenId = (
      await call(people.author.actor, 'createToken', { name: 'Spare', days: 1 })
    ).id;
    expect(await surprisesAmong('tRPC', (of) => isAllowed(of) && isOfAdmins(of))).toEqual([]);
    expect(connections).toBeGreaterThan(0);
  });

  it.each(['MCP', 'MCP resources', 'uploads', 'downloads'])(
    'is let in over %s',
    async (transport) => {
      // Drawing a document is slow, and its format has no bearing on access.
      const isWanted = (of) => isAllowed(of) && !/\.(pdf|docx)$/.test(of.name);
      expect(await surprisesAmong(transport, isWanted)).toEqual([]);
    },
  );
});

describe('odd input', () => {
  const use = (name, input) => call(people.allRoles.actor, name, input);

  it.each([
    ['a NUL', 'a\0b'],
    ['half a character', 'a\ud83d'],
  ])('with %s is refused in any text of any tool', async (_, odd) => {
    for (const [name, { input }] of Object.entries(allTools)) {
      for (const field of Object.keys(input.shape ?? {})) {
        const using = use(name, inputFor(name, { ...samples, [field]: odd }));
        await expect(using, name).rejects.toThrow(`${field}: holds an invisible or broken`);
      }
    }
  });

  it('of the wrong kind, or with unknown ids, meets no fault in any tool', async () => {
    const named = Object.keys(samples).filter((field) => field.endsWith('Id'));
    const unknown = Object.fromEntries(named.map((field) => [field, 'f'.repeat(32)]));
    for (const [name, { input }] of Object.entries(allTools)) {
      if (!input.shape) continue;
      const hasId = named.some((field) => field in input.shape);
      const withUnknownIds = hasId ? [inputFor(name, { ...samples, ...unknown })] : [];
      for (const odd of [...withUnknownIds, null, 'text', []]) {
        expect.soft(await outcomeOf(use(name, odd)), name).not.toMatch(/^fault/);
      }
    }
  });

  it('in one value of sound input meets no fault in any tool', async () => {
    for (const [place, [name, audience]] of [...TOOLS].entries()) {
      const { actor } =
        people[{ admins: 'admin', outsideReviewers: 'reviewer' }[audience] ?? 'author'];
      // No address is changed, so that nothing but the listener is ever called.
      const { login, connection, ...rest } = inputFor(name, samples) ?? {};
      for (const odd of withOddValues(rest, EFFORT, EFFORT + place)) {
        const outcome = await outcomeOf(call(actor, name, { ...odd, login, connection }));
        expect.soft(outcome, `${name} ${JSON.stringify(odd)}`).not.toMatch(/^fault/);
      }
    }
  });

  it('in the year 0, which PostgreSQL does not have, meets no fault', async () => {
    const marking = use('markNotificationsRead', { readUntil: '0000-01-01T00:00:00Z' });
    expect(await outcomeOf(marking)).toBe('accepted');
  });

  it('in an MCP message, or damage to one, meets no fault', async () => {
    const { client } = people.author;
    const params = { name: 'get_study', arguments: { studyId: ids.studyId } };
    const sound = [
      { method: 'tools/call', params },
      { method: 'resources/read', params: { uri: 'wardlab://guide/windows' } },
    ].map((message) => ({ jsonrpc: '2.0', id: 1, ...message }));
    const odd = sound.flatMap((message) => withOddValues(message, 15 * EFFORT));
    const broken = damaged(
      sound.map((message) => JSON.stringify(message)),
      30 * EFFORT,
      5000,
    );
    const nested = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
    const deep = JSON.stringify(sound[0]).replace(`"${ids.studyId}"`, nested);
    for (const body of [...odd.map((each) => JSON.stringify(each)), ...broken, deep]) {
      const response = await send('POST', '/api/mcp', { ...JSON_TYPES, ...client }, body);
      expect.soft(response.status, String(body).slice(0, 200)).toBeLessThan(500);
      expect
        .soft(await response.text(), String(body).slice(0, 200))
        .not.toMatch(/fault of its own|-32603/);
    }
  });
});
