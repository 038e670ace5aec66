import { MEASUREMENTS } from '@/lib/dataset/presets/standard-concepts';
import { own } from '@/lib/dataset/presets/types';
import { isSameUnit } from '@/lib/harmonise/conversions';
import type { Skill, SkillPart } from '@/lib/skills/types';
import { ROW_NAMES, type SkillFitter } from '@/lib/skills/uses';
import { checkSyntax } from './check';
import { Definitions, type Source } from './definitions';
import { Mistake } from '../mistake';
import type { Scope } from './scope';
import type { Term } from '../term';
import { listed } from '../wording';

/** A mistake in a skill is shown where the study names it. */
const NOWHERE = { start: 0, end: 0 };

export function sourceOfSkill(skill: Skill): Source {
  const { name, label, unit, expression, parameters } = skill;
  return { origin: 'skill', name, label, unit, expression, parameters, skill };
}

function requireConcepts(skill: Skill, fitter: SkillFitter): void {
  const missing = [...fitter.needsOf(skill).missing].map((name) => `"${name}"`);
  if (missing.length === 0) return;
  const [noun, pronoun] = missing.length === 1 ? ['concept', 'it'] : ['concepts', 'them'];
  throw new Mistake(
    `It needs the ${noun} ${listed(missing, 'and')}, which this dataset does not have. ` +
      `Use the dataset’s own columns instead, or ask an admin to bind ${pronoun}.`,
    NOWHERE,
  );
}

/** A skill's thresholds are in the standard units, so any other would give a wrong answer. */
function requireUnits(skill: Skill, fitter: SkillFitter, { mapping }: Scope): void {
  const { concepts } = fitter.needsOf(skill);
  for (const { name, unit } of mapping.concepts) {
    const standard = own(MEASUREMENTS, name.toLowerCase())?.unit;
    if (!concepts.has(name.toLowerCase()) || !unit || !standard || isSameUnit(unit, standard))
      continue;
    throw new Mistake(
      `It needs "${name}" in ${standard}, but this dataset gives it in ${unit}. Ask an admin to convert it in the mapping.`,
      NOWHERE,
    );
  }
}

/** Checks a skill, whose parts are definitions that only it can see. `outer` has its parameters. */
export function checkSkill(skill: Skill, fitter: SkillFitter, outer: Scope, depth: number): Term {
  requireConcepts(skill, fitter);
  requireUnits(skill, fitter, outer);
  const parts = new Map<Source, SkillPart>(
    (skill.parts ?? []).map((part) => [{ ...part, origin: 'skill', label: skill.label }, part]),
  );
  const definitions: Definitions = new Definitions((source, deeper) =>
    checkSyntax(fitter.syntaxOf(skill, parts.get(source)), scope, deeper),
  );
  const scope: Scope = {
    ...outer,
    rowNames: ROW_NAMES,
    find(name, deeper) {
      const part = [...parts.keys()].find((source) => source.name === name.text);
      return part ? definitions.refer(part, name, deeper) : outer.find(name, deeper);
    },
  };
  return checkSyntax(fitter.syntaxOf(skill), scope, depth);
}
