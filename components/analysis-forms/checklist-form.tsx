'use client';

import { X } from 'lucide-react';
import { MOST_RULES } from '@/lib/checklist/settings';
import { SENSITIVITY_FLOORS, type ChecklistAnalysis } from '@/lib/study/kinds/checklist';
import { IconButton } from '../ui/button';
import { Choice } from '../ui/field';
import { FieldRow, Folded, OptionField } from './fields';
import { mayExplain, type FormProps } from './form-context';
import { NameList } from './name-list';
import { SecondDatasetField } from './second-dataset';
import { PerformanceFields } from './shared-fields';
import { YesOrNoField } from './yes-or-no-field';

const SIZES = Array.from({ length: MOST_RULES }, (_, place) => String(place + 1));
const THRESHOLDS = [
  ['', 'The best balance (Youden’s J)'] as const,
  ...SENSITIVITY_FLOORS.map(
    (floor) => [String(floor), `Catch at least ${Math.round(100 * floor)}% of events`] as const,
  ),
];

/** As they are in the study file, so that one can be removed even when it no longer runs. */
function WrittenRules({ analysis, change }: FormProps<ChecklistAnalysis>) {
  const { pinned = [], proposed = [], vetoed = [], suggested = [] } = analysis;
  const items = [
    ...pinned.map((text, at) => ({
      role: 'Pinned',
      text,
      rest: { pinned: pinned.toSpliced(at, 1) },
    })),
    ...proposed.map(({ expression: text }, at) => ({
      role: 'Proposed',
      text,
      rest: { proposed: proposed.toSpliced(at, 1) },
    })),
    ...vetoed.map(({ expression: text }, at) => ({
      role: 'Vetoed',
      text,
      rest: { vetoed: vetoed.toSpliced(at, 1) },
    })),
    ...suggested.map((card, at) => ({
      role: 'Suggested card',
      text: card.join('; '),
      rest: { suggested: suggested.toSpliced(at, 1) },
    })),
  ];
  if (items.length === 0) return null;
  return (
    <Folded title="Pinned, proposed and vetoed rules" isUsed={false}>
      <ul className="space-y-1 text-[13px]">
        {items.map(({ role, text, rest }, place) => (
          <li key={place} className="flex items-center gap-2">
            <span className="w-28 shrink-0 text-muted">{role}</span>
            <code className="min-w-0 flex-1 text-xs">{text}</code>
            <IconButton icon={X} label={`Remove ${role}: ${text}`} onClick={() => change(rest)} />
          </li>
        ))}
      </ul>
    </Folded>
  );
}

export function ChecklistForm(props: FormProps<ChecklistAnalysis>) {
  const { analysis, change } = props;
  const { predictors, groups, compareWith, simple, minSensitivity, pinned = [] } = analysis;
  const sizes = SIZES.filter((size) => Number(size) >= Math.min(pinned.length, analysis.maxRules));
  return (
    <>
      <FieldRow>
        <YesOrNoField
          label="Score the risk of"
          section="outcomes"
          value={analysis.outcome}
          onChange={(outcome, spent) =>
            change({ outcome, predictors: predictors.filter((name) => !spent.includes(name)) })
          }
        />
        <OptionField
          label="Most rules on the card"
          options={sizes.map((size) => [size, size] as const)}
          value={String(analysis.maxRules)}
          onChange={(size) => change({ maxRules: Number(size) })}
        />
      </FieldRow>
      <NameList
        label="Predictors"
        offer={mayExplain}
        values={predictors}
        onChange={(names) => change({ predictors: names })}
      />
      <Folded title="Kinds of rule, and the threshold" isUsed={!!(simple ?? minSensitivity)}>
        <Choice
          label="One condition in each rule"
          hint="Easier to remember, and usually a little less accurate."
          checked={simple ?? false}
          onChange={({ target }) => change({ simple: target.checked || undefined })}
        />
        <FieldRow>
          <OptionField
            label="Choose the positive score by"
            options={THRESHOLDS}
            value={String(minSensitivity ?? '')}
            onChange={(next) =>
              change({ minSensitivity: SENSITIVITY_FLOORS.find((each) => String(each) === next) })
            }
          />
        </FieldRow>
      </Folded>
      <Folded title="How to test it" isUsed={!!(groups ?? compareWith)}>
        <FieldRow>
          <PerformanceFields
            {...props}
            rivals="It is also compared with a regression, and with this study’s prediction models."
          />
        </FieldRow>
      </Folded>
      <SecondDatasetField {...props} />
      <WrittenRules {...props} />
    </>
  );
}
