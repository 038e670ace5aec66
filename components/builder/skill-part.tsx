'use client';

import Link from 'next/link';
import type { Lexicon } from '@/lib/builder/lexicon';
import {
  isNumber,
  parsed,
  same,
  settingNamed,
  withSetting,
  type Setting,
} from '@/lib/builder/trees';
import { print } from '@/lib/language/syntax/print';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { sentenceCase } from '@/lib/present/format';
import type { Skill, SkillParameter } from '@/lib/skills/types';
import { pathOfSkill } from '@/lib/skills/words';
import { Select } from '../ui/field';
import { DurationField, Fields, MomentField, NumberField, TypedField } from './fields';
import { Hint, PanelEnd, Part } from './part';

const ANSWERS: [words: string, literal: string][] = [
  ['yes', 'true'],
  ['no', 'false'],
  ['unknown', 'null'],
];

function settingWords(value: Syntax, lexicon: Lexicon): string {
  return ANSWERS.find(([, literal]) => literal === print(value))?.[0] ?? lexicon.words(value);
}

interface ParameterFieldProps {
  label: string;
  value: Syntax;
  lexicon: Lexicon;
  onChange(value: Syntax): void;
}

/** The field that suits the value's kind. */
function ParameterField(props: ParameterFieldProps) {
  const { label, value, lexicon, onChange } = props;
  if (value.kind === 'duration') return <DurationField {...props} />;
  if (isNumber(value)) return <NumberField {...props} />;
  if (lexicon.term(value)?.type.kind === 'time') return <MomentField {...props} />;
  if (value.kind !== 'boolean' && value.kind !== 'null') {
    const advice = 'Enter an expression, with any text in quotation marks.';
    return <TypedField {...{ label, advice, onChange }} wide start={print(value)} read={parsed} />;
  }
  return (
    <Select
      aria-label={label}
      className="w-auto"
      value={print(value)}
      onChange={({ target }) => onChange(parsed(target.value)!)}
    >
      {ANSWERS.map(([words, literal]) => (
        <option key={literal} value={literal}>
          {words}
        </option>
      ))}
    </Select>
  );
}

interface SkillPartsProps {
  skill: Skill;
  settings: Setting[];
  lexicon: Lexicon;
  onChange(settings: Setting[]): void;
}

function ParameterPart(props: SkillPartsProps & { parameter: SkillParameter }) {
  const { skill, parameter, settings, lexicon, onChange } = props;
  const usual = parsed(parameter.default)!;
  const value = settingNamed(settings, parameter.name) ?? usual;
  const label = sentenceCase(parameter.label);
  const set = (next: Syntax) =>
    onChange(withSetting(settings, parameter.name, same(next, usual) ? undefined : next));
  return (
    <Part title="Setting" words={`${parameter.label}: ${settingWords(value, lexicon)}`}>
      {(close) => (
        <>
          <p>{parameter.description}</p>
          <Fields>
            <ParameterField {...{ label, value, lexicon }} onChange={set} />
          </Fields>
          <Hint>
            The default is {settingWords(usual, lexicon)}.{' '}
            <Link className="link" target="_blank" href={pathOfSkill(skill.name)}>
              How {skill.label} is worked out
            </Link>
          </Hint>
          <PanelEnd close={close} />
        </>
      )}
    </Part>
  );
}

/** Every parameter is shown, default or not, since each changes what the skill means. */
export function SkillParts(props: SkillPartsProps) {
  return props.skill.parameters?.map((parameter) => (
    <ParameterPart key={parameter.name} parameter={parameter} {...props} />
  ));
}
