// The cohort agent's searches, and the rule that it may use only what they returned.
import { codeUsesOf, type CodeUse } from '@/lib/codes/code-uses';
import type { Finding } from '@/lib/codes/findings';
import { codesTypedIn, isInLists, isSameUse, wasShown } from '@/lib/codes/vouch';
import { normaliseCode } from '@/lib/language/codes';
import { isDerived } from '@/lib/language/derived';
import { labelsOfColumn } from '@/lib/language/value-labels';
import { formatCount } from '@/lib/present/format';
import { resolveStudy } from '@/lib/study/resolve';
import type { StudySpec } from '@/lib/study/spec';
import { DatasetSearch, type SearchResult } from '../../codes/dataset-search';
import type { AgentContext } from '../context';
import { dataBlock, listWithin } from '../prompt';

const WORDS_TRIED_ALONE = 3;
const SHORTEST_WORD_ALONE = 4;
/** So that one reply cannot set off a scan for each of hundreds of guesses. */
const MOST_LOOK_UPS = 10;
const ADVICE_LENGTH = 400;

export interface SearchStep {
  kind: 'search';
  summary: string;
  query: string;
  /** What a clinician calls each result. */
  found: string[];
}

function spelt({ code, system, test }: CodeUse): string {
  return `"${system ? `${system}:` : ''}${code}${test === 'prefix' ? '*' : ''}"`;
}

/** A name such as "Aspirin" says what it is. A code's meaning must come from a search by words. */
function isWords({ column, table, code }: CodeUse): boolean {
  return column.name === table.roles.code ? /\p{L}{3}/u.test(code) : true;
}

export class CohortCodes {
  private readonly search: DatasetSearch;
  private readonly results = new Map<string, SearchResult>();
  private readonly findings: Finding[] = [];
  private readonly earlier: CodeUse[];
  private readonly typed: Set<string>;

  /** `typed` is all that the clinician wrote themselves. */
  constructor(
    private readonly context: AgentContext,
    typed: string,
    private readonly onStep?: (step: SearchStep) => void | Promise<void>,
  ) {
    this.search = new DatasetSearch(context);
    this.earlier = codeUsesOf(resolveStudy(context.spec, context.mapping));
    this.typed = codesTypedIn(typed);
  }

  /** A phrase that finds nothing is tried word by word. */
  async searchFor(queries: string[]): Promise<void> {
    for (const query of queries) {
      if (await this.searchOnce(query)) continue;
      const words = query.split(/\s+/).filter((word) => word.length >= SHORTEST_WORD_ALONE);
      const longest = words.toSorted((a, b) => b.length - a.length).slice(0, WORDS_TRIED_ALONE);
      for (const word of longest) await this.searchOnce(word);
    }
  }

  /** Each search has its turn at the room, so that one with many results crowds out no other. */
  resultsBlock(room: number): string | null {
    if (this.results.size === 0) return null;
    const sections = [...this.results].map(([query, result]) => ({
      heading: `Search "${query}":`,
      ...result,
      lines: [] as string[],
    }));
    let left = room - sections.reduce((length, { heading }) => length + heading.length, 0);
    const deepest = Math.max(...sections.map(({ findings }) => findings.length));
    for (let depth = 0; depth < deepest; depth++) {
      for (const { findings, lines } of sections) {
        const line = findings[depth]?.line;
        if (line === undefined || line.length >= left) continue;
        lines.push(line);
        left -= line.length + 1;
      }
    }
    const texts = sections.map(({ heading, findings, lines, more }) => {
      if (findings.length === 0) return `${heading} nothing`;
      const unshown = more + findings.length - lines.length;
      return [heading, ...lines, ...(unshown > 0 ? [`and ${unshown} more`] : [])].join('\n');
    });
    return dataBlock('search results', texts.join('\n'));
  }

  /** What to send back about each code in `spec` that nothing but the model vouches for. */
  async problemsOf(spec: StudySpec): Promise<string[]> {
    const problems = new Set<string>();
    let lookUps = 0;
    for (const use of this.newUses(spec)) {
      if (this.findingFor(use) || this.isInDictionary(use)) continue;
      const isLookedUp = isWords(use) && !isDerived(use.table) && lookUps++ < MOST_LOOK_UPS;
      const near = isLookedUp ? await this.lookUp(use) : [];
      if (this.findingFor(use)) continue;
      // What was typed as "elective" selects nobody where the data say "ELECTIVE".
      const isMisspelt = this.findingFor({ ...use, test: 'pattern' }) && use.test === 'equal';
      if (this.typed.has(normaliseCode(use.code)) && !isMisspelt) continue;
      problems.add(this.refusalOf(use, near));
    }
    return [...problems];
  }

  /** What the new codes are called, in the dataset's own words. */
  namesOfCodes(spec: StudySpec): string[] {
    const named = this.newUses(spec).flatMap((use) => {
      const finding = this.findingFor(use);
      const isNamed = finding?.kind === 'code' && !isWords(use);
      return isNamed ? `${spelt(use).slice(1, -1)} (${finding.label})` : [];
    });
    return [...new Set(named)];
  }

  private newUses(spec: StudySpec): CodeUse[] {
    return codeUsesOf(resolveStudy(spec, this.context.mapping)).filter(
      (use) =>
        !this.earlier.some((other) => isSameUse(use, other)) && !isInLists(use, this.context.spec),
    );
  }

  private findingFor(use: CodeUse): Finding | undefined {
    return this.findings.find(({ codes }) => codes.some((shown) => wasShown(use, shown)));
  }

  private isInDictionary({ column, code, test }: CodeUse): boolean {
    return test === 'equal' && labelsOfColumn(column)?.byCode.has(code) === true;
  }

  private async searchOnce(given: string): Promise<boolean> {
    const query = given.toLowerCase();
    let result = this.results.get(query);
    if (!result) {
      result = await this.search.find(query);
      this.results.set(query, result);
      await this.report(`Searched for “${query}”`, query, result);
    }
    return result.findings.length > 0;
  }

  private async lookUp(use: CodeUse): Promise<Finding[]> {
    const findings = await this.search.findIn(use, use.code);
    const subject = `Looked for “${use.code}” in ${use.column.label ?? use.column.name}`;
    await this.report(subject, use.code, { findings, more: 0 });
    return findings;
  }

  private async report(subject: string, query: string, { findings, more }: SearchResult) {
    this.findings.push(...findings);
    const count = findings.length + more;
    const found = count === 0 ? 'nothing found' : `${formatCount(count)} found`;
    const names = findings.map(({ label }) => label);
    await this.onStep?.({ kind: 'search', summary: `${subject}: ${found}.`, query, found: names });
  }

  private refusalOf(use: CodeUse, near: Finding[]): string {
    const isOfColumn = ({ codes }: Finding) =>
      codes.some(({ table, column }) => table === use.table.name && column === use.column.name);
    const offered = new Set([...near, ...this.findings].filter(isOfColumn).map(({ line }) => line));
    const advice =
      offered.size > 0
        ? `Use only what fits of: ${listWithin([...offered], ADVICE_LENGTH, '; ')}`
        : 'Search for it in plain words, or decline.';
    return `No search returned ${spelt(use)} for ${use.column.name}. ${advice}`;
  }
}
