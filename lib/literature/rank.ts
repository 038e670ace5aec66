// Ranks records against the plan by where its keywords occur. It needs no language model.
import { formatList } from '../present/format';
import type { Plan } from '../study/plan/plan';
import { contentWords } from './draw-keywords';
import { abstractText, type Paper } from './paper';
import { ROLE_IDS, type KeywordGroup, type Role } from './strategy';
import { comparable, soughtFor } from './text';

/** A paper on other patients or another outcome is of less use than one by another method. */
const ROLE_WEIGHTS: Record<Role, number> = { patient: 3, input: 1, model: 2, outcome: 3 };
const WORDING_WEIGHT = 1;
const RANKING_ONLY_SHARE = 0.5;
const ANY_OF = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** Best first. A word in the title is what the paper is about; in the abstract it may be an aside. */
const PLACES = [
  ['title', 1],
  ['headings', 0.75],
  ['abstract', 0.5],
] as const;
type Place = (typeof PLACES)[number][0];

interface RoleMatch {
  role: Role;
  /** Empty if the record mentions nothing of this role. */
  found: { term: string; place: Place }[];
}

export interface Ranked {
  paper: Paper;
  /** From 0 to 100. */
  score: number;
  reason: string;
}

type Texts = Record<Place, string> & { mesh: string[] };

function textsOf(paper: Paper): Texts {
  return {
    title: comparable(paper.title),
    headings: [...paper.mesh, ...paper.keywords].map(comparable).join('|'),
    abstract: comparable(abstractText(paper)),
    mesh: paper.mesh.map(comparable),
  };
}

/** A group with each keyword in the form in which it is looked for. */
function prepared({ role, searched, terms, mesh }: KeywordGroup) {
  const withForms = (list: string[]) =>
    list.map((term) => ({ term, sought: soughtFor(term) })).filter(({ sought }) => sought.trim());
  return { role, searched, terms: withForms(terms), mesh: withForms(mesh) };
}
type Group = ReturnType<typeof prepared>;

function bestMatch({ terms, mesh }: Group, texts: Texts) {
  for (const [place, worth] of PLACES) {
    const heading =
      place === 'headings' ? mesh.find(({ sought }) => texts.mesh.includes(sought)) : undefined;
    const found = heading ?? terms.find(({ sought }) => texts[place].includes(sought));
    if (found) return { term: found.term, place, worth };
  }
  return null;
}

function weightedMean(parts: { value: number; weight: number }[]): number {
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  const sum = parts.reduce((soFar, { value, weight }) => soFar + value * weight, 0);
  return total === 0 ? 0 : sum / total;
}

function matchRole(role: Role, groups: Group[], texts: Texts) {
  const tried = groups.map((group) => ({ group, match: bestMatch(group, texts) }));
  const worths = tried.map(({ group, match }) => ({
    value: match?.worth ?? 0,
    weight: group.searched ? 1 : RANKING_ONLY_SHARE,
  }));
  const found = tried.flatMap(({ match }) =>
    match ? { term: match.term, place: match.place } : [],
  );
  return { role, found, value: weightedMean(worths), weight: ROLE_WEIGHTS[role] };
}

function reasonFor(paper: Paper, matches: RoleMatch[], shared: string): string {
  const met = matches
    .filter(({ found }) => found.length > 0)
    .map(({ role, found }) => {
      const places = found.map(({ term, place }) => `“${term}” in the ${place}`);
      return `${role} (${places.join(', ')})`;
    });
  const unmet = matches.filter(({ found }) => found.length === 0).map(({ role }) => role);
  return [
    paper.retracted && 'Retracted, so ranked last.',
    met.length > 0 && `Matches the ${formatList(met)}.`,
    unmet.length > 0 && `No match for the ${ANY_OF.format(unmet)}.`,
    shared,
    paper.abstract.length === 0 && 'It has no abstract to judge by.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Best first, retracted papers last. Equal scores keep the order in which they were found. */
export function rankPapers(papers: Paper[], groups: KeywordGroup[], plan: Plan): Ranked[] {
  const planWords = [...new Set(contentWords(`${plan.title} ${plan.topic}`))];
  const filled = groups.map(prepared).filter(({ terms, mesh }) => terms.length + mesh.length > 0);
  const byRole = ROLE_IDS.map((role) => ({
    role,
    ofRole: filled.filter((group) => group.role === role),
  })).filter(({ ofRole }) => ofRole.length > 0);

  const ranked = papers.map((paper) => {
    const texts = textsOf(paper);
    const roles = byRole.map(({ role, ofRole }) => matchRole(role, ofRole, texts));
    const everything = texts.title + texts.headings + texts.abstract;
    const shared = planWords.filter((word) => everything.includes(` ${word} `)).length;
    const wording =
      planWords.length > 0 ? [{ value: shared / planWords.length, weight: WORDING_WEIGHT }] : [];
    const sharing =
      planWords.length > 0 ? `Has ${shared} of the plan’s ${planWords.length} main words.` : '';
    return {
      paper,
      score: Math.round(100 * weightedMean([...roles, ...wording])),
      reason: reasonFor(paper, roles, sharing),
    };
  });
  return ranked.sort(
    (a, b) => Number(a.paper.retracted) - Number(b.paper.retracted) || b.score - a.score,
  );
}
