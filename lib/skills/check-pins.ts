import { attempt, Mistake } from '../language/mistake';
import { suggestion } from '../language/names';
import { parse } from '../language/syntax/parse';
import type { Problem } from '../study/reading';
import { skillsOf, type Library, type LocalSkill } from './local';
import { SKILLS, versionsOf, type Pins } from './registry';
import { isBeneathBuiltIn, isWordOfLanguage } from './reserved';
import { finderOf } from './uses';

function faultOf(name: string, version: number, pinned: string[]): string | undefined {
  const latest = versionsOf(name).at(-1);
  if (!latest) {
    const names = SKILLS.map((skill) => skill.name);
    return `There is no skill called "${name}". ${suggestion(name, names, 'Remove it.')}`;
  }
  if (pinned.find((other) => other.toLowerCase() === latest.name) !== name) {
    return `"${latest.name}" is pinned twice. Remove one.`;
  }
  if (version <= latest.version) return undefined;
  return (
    `This study asks for version ${version} of "${name}", but the latest in this Wardlab is ` +
    `${latest.version}. Upgrade Wardlab, or use version ${latest.version}.`
  );
}

/** A study never runs on another version than the one that it asks for. */
export function problemsOfPins(pins: Pins = {}): Problem[] {
  return Object.entries(pins).flatMap(([name, version]) => {
    const message = faultOf(name, version, Object.keys(pins));
    return message ? [{ path: ['skills', name], message }] : [];
  });
}

function faultOfCopy(name: string, copy: LocalSkill, library: Library): string | undefined {
  if (isWordOfLanguage(name) || isBeneathBuiltIn(name)) {
    return `"${name}" already means something in Wardlab, so a published skill cannot be called that. Rename it.`;
  }
  const written = [copy, ...(copy.parts ?? [])].map(({ expression }) => expression);
  const mistake = written
    .map((text) => attempt(() => parse(text)))
    .find((tree) => tree instanceof Mistake);
  if (mistake) return `The study’s copy of "${name}" cannot be read. ${mistake.message}`;

  const find = finderOf(skillsOf(library));
  const [other, version] =
    Object.entries(copy.verifiedWith ?? {}).find(
      ([inner, wanted]) => (find(inner)?.version ?? wanted) < wanted,
    ) ?? [];
  return (
    other &&
    `"${name}" was verified with version ${version} of "${other}", but this study has an earlier one. Update its skills to the latest.`
  );
}

/** A study file may have been edited since Wardlab put its copies of published skills there. */
export function problemsOfCopies(library: Library): Problem[] {
  return Object.entries(library.localSkills ?? {}).flatMap(([name, copy]) => {
    const message = faultOfCopy(name, copy, library);
    return message ? [{ path: ['skills', name], message }] : [];
  });
}
