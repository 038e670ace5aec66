import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../review/decision';
import { adminItems } from './admin';
import { studyItems } from './clinician';
import { inOrder } from './item';
import { setUpSteps } from './set-up';

const NOW = new Date('2030-06-15T12:00:00Z');
const inDays = (days) => new Date(NOW.getTime() + days * DAY_MS);

const STUDY = {
  ...{ id: 's', title: 'Sepsis', updatedAt: NOW, members: [{ id: 'me' }, { id: 'colleague' }] },
  ...{ review: { status: 'draft' }, protocolOutdated: false, submissions: [], comments: [] },
  ...{ job: null, onlyDescribes: false, draftStop: null },
};
const said = (changes) => studyItems({ ...STUDY, ...changes }, 'me', NOW).map(({ text }) => text);

function decided(status, daysAgo, more = {}) {
  const at = inDays(-daysAgo);
  const version = { status, submittedAt: at, decidedAt: at, expiresAt: null, ...more };
  return { review: { status }, submissions: [version] };
}

describe('a study', () => {
  it('needs a returned protocol revised, however long ago that was', () => {
    const study = { ...STUDY, ...decided('returned', 90, { decisionNote: 'Who pays?' }) };
    expect(studyItems(study, 'me', NOW)).toMatchObject([
      { urgency: 'waiting', subject: 'Sepsis', detail: 'Who pays?', href: '/studies/s/irb' },
    ]);
  });

  it('announces an approval until the analysis is run', () => {
    const approved = decided('approved', 2, { expiresAt: inDays(300) });
    const ran = (days) => ({ ...approved, job: { status: 'done', updatedAt: inDays(days) } });
    expect(said(approved)).toEqual(['The protocol was approved']);
    expect(said(ran(-10))).toEqual(['The protocol was approved']);
    expect(said(ran(-1))).toEqual(['The analysis finished']);
  });

  it.each([
    [31, 'approved', []],
    [30, 'approved', ['The approval ends on 15 July 2030']],
    [30, 'submitted', []],
    [-1, 'expired', ['The approval has ended, and its results are kept']],
    [-8, 'expired', []],
  ])('with an approval ending in %i days, and %s, says %j', (days, status, expected) => {
    const approved = decided('approved', 300, { expiresAt: inDays(days) });
    expect(said({ ...approved, review: { status } })).toEqual(expected);
  });

  it.each([
    ['failed', -6, ['The analysis failed']],
    ['failed', -7, []],
    ['cancelled', 0, []],
    ['running', 0, []],
  ])('with a run that is %s as of day %i says %j', (status, days, expected) => {
    expect(said({ job: { status, updatedAt: inDays(days) } })).toEqual(expected);
  });

  it('asks for an answer to the draft, but not while it waits for a review', () => {
    expect(said({ draftStop: 'question' })).toHaveLength(1);
    expect(said({ draftStop: 'review' })).toEqual([]);
  });
});

describe('a thread of comments', () => {
  const thread = (authors, more) =>
    authors.map((authorId, place) => ({
      ...{ id: String(place), threadId: place === 0 ? null : '0', authorId, createdAt: NOW },
      ...{ submissionId: null, document: 'protocol', resolverName: null, ...more },
    }));
  const awaits = (comments, status = 'submitted') =>
    said({ ...decided(status, 30), comments }).includes('One unanswered comment on the protocol');

  it.each([
    [['colleague'], true],
    [['me'], false],
    [['colleague', 'me'], false],
    [['me', 'colleague'], true],
    [['colleague', 'third'], false],
  ])('among members, written by %j, awaits me: %s', (authors, expected) => {
    expect(awaits(thread(authors))).toBe(expected);
  });

  it.each([
    [['reviewer'], true],
    [['reviewer', 'colleague'], false],
    [['reviewer', 'colleague', 'reviewer'], true],
  ])('with the reviewer, written by %j, awaits me: %s', (authors, expected) => {
    expect(awaits(thread(authors, { submissionId: 'v1' }))).toBe(expected);
  });

  it('awaits nobody once it is resolved, or can no longer be answered', () => {
    expect(awaits(thread(['colleague'], { resolverName: 'Colleague' }))).toBe(false);
    expect(awaits(thread(['reviewer'], { submissionId: 'v1' }), 'approved')).toBe(false);
  });
});

it('gives an admin failures first, then what has waited longest', () => {
  const job = (status, days) => ({ status, message: 'Why', updatedAt: inDays(days) });
  const items = adminItems(
    {
      uploads: [
        { name: 'asks', questions: 2, job: job('failed', -1) },
        { name: 'loading', questions: 0, job: job('running', 0) },
      ],
      jobs: [
        { kind: 'attach', ...job('failed', 0) },
        { kind: 'harmonise', ...job('failed', -8) },
        { kind: 'mapping', ...job('done', 0) },
      ],
      datasets: [
        { id: 'a', name: 'new', isGranted: false, createdAt: inDays(-2) },
        { id: 'b', name: 'old', isGranted: false, createdAt: inDays(-8) },
        { id: 'c', name: 'granted', isGranted: true, createdAt: NOW },
      ],
      alerts: [{ personName: 'A', dataset: 'ward', variants: 9, at: inDays(-3) }],
      caseRequests: [{ personName: 'B', studyTitle: 'Sepsis', requestedAt: inDays(-40) }],
      stranded: [],
    },
    NOW,
  );
  expect(inOrder(items).map(({ subject, text }) => `${subject}: ${text}`)).toEqual([
    'Attaching a database: A job failed',
    'Sepsis: B asks for case review',
    'ward: A asked 9 near-identical queries',
    'new: Nobody may study this dataset yet',
    'asks: An import has two questions for you',
  ]);
});

it('asks for a reviewer only where a dataset is protected, and never for a model', () => {
  const ready = {
    hasDataset: true,
    hasClinician: true,
    hasGrant: true,
    hasProtectedDataset: false,
  };
  expect(setUpSteps(ready)).toEqual([]);
  const left = setUpSteps({ ...ready, hasProtectedDataset: true });
  expect(left.filter(({ state }) => state === 'todo')).toMatchObject([{ title: 'Add a reviewer' }]);
});
