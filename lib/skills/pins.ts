import type { Mapping } from '../dataset/mapping';
import { checkStudy } from '../study/check/check';
import type { StudySpec } from '../study/spec';
import { copyNamed } from './local';
import { latestVersionOf, olderPins, type Pins } from './registry';

function pinnedAt(spec: StudySpec, pins: Pins): StudySpec {
  const { skills, ...unpinned } = spec;
  if (Object.keys(pins).length > 0) return { ...spec, skills: { ...pins } };
  return skills ? unpinned : spec;
}

/**
 * The study with every skill that it uses pinned. A pin at the latest version goes once its skill is
 * out of use, unless it is among those `reviewed`: an approval would lapse with the next version.
 */
export function withPins(spec: StudySpec, mapping: Mapping, reviewed: Pins = {}): StudySpec {
  const { problems, reading } = checkStudy(spec, mapping);
  const builtIn = (reading.skills ?? []).filter(({ name }) => !copyNamed(spec.localSkills, name));
  const used = Object.fromEntries(builtIn.map((skill) => [skill.name, skill.version]));
  // A part with a problem may use skills that cannot be seen.
  const kept = problems.length > 0 ? (spec.skills ?? {}) : olderPins(spec.skills);
  const isKept = (name: string) =>
    Object.keys(kept).some((pin) => pin.toLowerCase() === name.toLowerCase());
  const added = Object.entries({ ...reviewed, ...used }).filter(([name]) => !isKept(name));
  return pinnedAt(spec, { ...kept, ...Object.fromEntries(added) });
}

/** Moves every pin to the latest version, and drops any that names no skill. */
export function withLatestSkills(spec: StudySpec): StudySpec {
  const latest = Object.keys(spec.skills ?? {}).flatMap((name) => {
    const version = latestVersionOf(name);
    return version === undefined ? [] : [[name.toLowerCase(), version]];
  });
  return pinnedAt(spec, Object.fromEntries(latest));
}
