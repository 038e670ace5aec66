export interface CodePattern {
  /** As the author wrote it, without its system or star. */
  spelling: string;
  code: string;
  isPrefix: boolean;
  system?: string;
}

/** The vault narrows rows with the same rule in SQL, so the two must change together. */
export function normaliseCode(code: string): string {
  return code
    .replaceAll('.', '')
    .replace(/^ +|(?<! ) +$/g, '')
    .toLowerCase();
}

/** `ICD-10` and `icd10` are one system. */
export function normaliseSystem(system: string): string {
  return system.toLowerCase().replace(/[^a-z0-9]/g, '');
}

/** Reads `E11.9`, `E11*` or `icd10:E11*`; undefined if it is blank or its star is not last. */
export function readCodePattern(text: string): CodePattern | undefined {
  const parts = /^(?:([A-Za-z\d][\w-]*):)?([^*]*)(\*?)$/.exec(text.trim());
  if (!parts) return undefined;
  const [, system, spelling = '', star] = parts;
  const code = normaliseCode(spelling);
  if (code === '' && !star) return undefined;
  return {
    spelling: spelling.trim(),
    code,
    isPrefix: star === '*',
    system: system === undefined ? undefined : normaliseSystem(system),
  };
}

interface PatternIndex {
  byCode: Map<string, CodePattern[]>;
  longest: number;
}

const indexes = new WeakMap<CodePattern[], PatternIndex>();

function indexOf(patterns: CodePattern[]): PatternIndex {
  let index = indexes.get(patterns);
  if (index) return index;
  index = { byCode: new Map(), longest: 0 };
  for (const pattern of patterns) {
    if (!index.byCode.has(pattern.code)) index.byCode.set(pattern.code, []);
    index.byCode.get(pattern.code)!.push(pattern);
    index.longest = Math.max(index.longest, pattern.code.length);
  }
  indexes.set(patterns, index);
  return index;
}

/** Looks up each start of the code, so it is as quick for thousands of patterns as for one. */
export function patternsMatching(patterns: CodePattern[], code: string): CodePattern[] {
  const { byCode, longest } = indexOf(patterns);
  const normal = normaliseCode(code);
  const found: CodePattern[] = [];
  for (let length = 0; length <= Math.min(longest, normal.length); length++) {
    for (const pattern of byCode.get(normal.slice(0, length)) ?? []) {
      if (pattern.isPrefix || length === normal.length) found.push(pattern);
    }
  }
  return found;
}
