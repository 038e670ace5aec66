'use client';

import { useState } from 'react';
import type { Subject } from '@/lib/present/prediction/finding';
import { correlationFinding, distributionFinding } from '@/lib/present/prediction/readiness';
import { leakFinding, missingnessFinding } from '@/lib/present/prediction/readiness';
import { sampleSizeFinding } from '@/lib/present/prediction/readiness';
import { shorten } from '@/lib/present/shorten';
import { withNamedAnalysis, withPredictors } from '@/lib/study/forms/edit';
import type { Readiness } from '@/lib/study/kinds/readiness';
import { OptionField } from '../analysis-forms/fields';
import { FindingCard } from '../charts/finding-card';
import { RowChart } from '../charts/row-chart';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { MOST_BARS } from './explanation-cards';

interface ReadinessProps {
  /** The model's name in the study. */
  name: string;
  subject: Subject<Readiness>;
}

/** One click for each predictor that may give the answer away, while the model still has it. */
export function LeaveOutLeaks({ name, subject }: ReadinessProps) {
  const { spec, editSpec, readOnly } = useStudy();
  const model = spec.analyses[name];
  if (readOnly || model?.kind !== 'prediction') return null;
  const leaks = [...new Set(subject.result.leaks.map((leak) => leak.name))];
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {leaks.map((leak) => {
        const others = model.predictors.filter((each) => each !== leak);
        const isUsed = others.length < model.predictors.length;
        const next = withPredictors(model, isUsed ? others : [...others, leak]);
        return (
          <Button key={leak} onClick={() => editSpec((now) => withNamedAnalysis(now, name, next))}>
            {isUsed ? `Leave out “${subject.label(leak)}”` : `Put “${subject.label(leak)}” back`}
          </Button>
        );
      })}
    </div>
  );
}

function Distribution({ subject }: Pick<ReadinessProps, 'subject'>) {
  const { predictors } = subject.result;
  const [name, setName] = useState<string>();
  const shown = predictors.find((each) => each.name === name) ?? predictors[0];
  if (!shown) return null;
  const chart = shown.bars.length > 0 && (
    <RowChart
      title={`Distribution of ${subject.label(shown.name)}`}
      axis={{ title: `Number of ${subject.noun.many}` }}
      rows={shown.bars.map(({ label, entries }) => ({ label, value: entries }))}
    />
  );
  return (
    <FindingCard finding={distributionFinding(subject, shown.name)} chart={chart}>
      <OptionField
        label="Predictor to describe"
        options={predictors.map((each) => [each.name, subject.label(each.name)] as const)}
        value={shown.name}
        onChange={setName}
      />
    </FindingCard>
  );
}

export function ReadinessView({ name, subject }: ReadinessProps) {
  const { result, label, noun } = subject;
  const missing = result.predictors
    .map((each) => ({ label: label(each.name), value: (each.missing ?? 0) / result.entries }))
    .filter(({ value }) => value > 0)
    .sort((a, b) => b.value - a.value)
    .slice(0, MOST_BARS);
  const pairs = result.correlations.slice(0, 10).map(({ first, second, r }) => ({
    label: [first, second].map((each) => shorten(label(each), 32)).join(' & '),
    value: r,
  }));
  return (
    <div className="grid items-start gap-5 wide:grid-cols-2">
      <div className="min-w-0 space-y-5">
        <FindingCard
          finding={leakFinding(subject)}
          after={<LeaveOutLeaks {...{ name, subject }} />}
        />
        <FindingCard finding={sampleSizeFinding(subject)} />
        <Distribution subject={subject} />
      </div>
      <div className="min-w-0 space-y-5">
        <FindingCard
          finding={missingnessFinding(subject)}
          chart={
            missing.length > 0 && (
              <RowChart
                title="Unknown values"
                axis={{ title: `Share of ${noun.many}`, isShare: true }}
                rows={missing}
              />
            )
          }
        />
        <FindingCard
          finding={correlationFinding(subject)}
          chart={
            pairs.length > 0 && (
              <RowChart
                title="The most correlated predictors"
                axis={{ title: 'Correlation', includes: [-1, 1] }}
                rows={pairs}
              />
            )
          }
        />
      </div>
    </div>
  );
}
