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
    .replace(/^ +| +$/g, '')
    .toLowerCase();
}

/** `ICD-10` and `icd10` are one system. */
export function normaliseSystem(system: string): string {
  return system.toLowerCase().replace(/[^a-z0-9]/g, '');
}

/** Reads `E11.9`, `E11*` or `icd10:E11*`; undefined if it is blank or its star is not last. */
export function readCodePattern(text: string): CodePattern | undefined {
  const parts = /^(?:([A-Za-z][\w-]*):)?([^*]*)(\*?)$/.exec(text.trim());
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

export function patternsMatching(patterns: CodePattern[], code: string): CodePattern[] {
  const normal = normaliseCode(code);
  return patterns.filter((pattern) =>
    pattern.isPrefix ? normal.startsWith(pattern.code) : normal === pattern.code,
  );
}
