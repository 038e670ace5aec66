'use client';

import { useState } from 'react';
import { dependenceFinding, importanceFinding } from '@/lib/present/prediction/explanation';
import { SCALE_NAMES } from '@/lib/present/prediction/explanation';
import type { Subject } from '@/lib/present/prediction/finding';
import { OptionField } from '../analysis-forms/fields';
import { FindingCard } from '../charts/finding-card';
import { RowChart } from '../charts/row-chart';

export const MOST_BARS = 15;

export function ExplanationCards({ subject }: { subject: Subject }) {
  const { features = [], scale = 'logOdds' } = subject.result.explanation ?? {};
  const detailed = features.filter(({ dependence }) => dependence.length > 0);
  const [name, setName] = useState(detailed[0]?.name);
  const feature = detailed.find((each) => each.name === name);
  const leading = features
    .slice(0, MOST_BARS)
    .map((each) => ({ label: subject.label(each.name), value: each.importance }));
  return (
    <div className="grid gap-5 wide:grid-cols-2">
      <FindingCard
        finding={importanceFinding(subject)}
        hint="How far each predictor moves a patient’s prediction, on average."
        chart={
          leading.length > 0 && (
            <RowChart
              title="Importance of each predictor"
              axis={{ title: `Mean change in ${SCALE_NAMES[scale]}` }}
              rows={leading}
            />
          )
        }
      />
      {feature && (
        <FindingCard
          finding={dependenceFinding(subject, feature.name)}
          hint="Bars to the right raise the prediction, and bars to the left lower it."
          chart={
            <RowChart
              title={`Effect of ${subject.label(feature.name)}`}
              axis={{ title: `Change in ${SCALE_NAMES[scale]}` }}
              rows={feature.dependence.map(({ label, effect }) => ({ label, value: effect }))}
            />
          }
        >
          <OptionField
            label="Predictor"
            options={detailed.map((each) => [each.name, subject.label(each.name)] as const)}
            value={feature.name}
            onChange={setName}
          />
        </FindingCard>
      )}
    </div>
  );
}
