'use client';

import type { Subject } from '@/lib/present/prediction/finding';
import { comparisonFinding, groupsFinding } from '@/lib/present/prediction/groups';
import { externalFinding } from '@/lib/present/prediction/performance';
import { modelName } from '@/lib/present/prediction/search';
import { groupHeading } from '@/lib/present/summary-text';
import { isWithheld, type Estimate } from '@/lib/study/results';
import { FindingCard } from '../charts/finding-card';
import { RowChart, type Row } from '../charts/row-chart';
import { CALIBRATION_HINT, calibrationChart } from './prediction-curves';

const rowOf = (label: string, figure: Estimate | null): Row[] =>
  figure ? [{ label, value: figure.estimate, low: figure.low, high: figure.high }] : [];

function intervals(title: string, measure: string, origin: number, rows: Row[]) {
  const axis = { title: `${measure}, with its 95% interval` };
  return rows.length > 0 && <RowChart {...{ title, axis, origin, rows }} />;
}

export function GroupsCard({ subject }: { subject: Subject }) {
  const { result, label } = subject;
  const rows = [...(result.groups ?? [])].flatMap((group) =>
    isWithheld(group)
      ? []
      : [...group.levels].flatMap((each) =>
          rowOf(
            `${label(group.variable)}: ${groupHeading(each.level)}`,
            'auroc' in each ? each.auroc : each.mae,
          ),
        ),
  );
  const chart =
    result.kind === 'prediction'
      ? intervals('AUROC by group', 'AUROC', 0.5, rows)
      : intervals('Error by group', 'Mean absolute error', 0, rows);
  return <FindingCard finding={groupsFinding(subject)} chart={chart} />;
}

export function ComparisonCard({ subject }: { subject: Subject }) {
  const { result, label } = subject;
  const rows = [...(result.comparisons ?? [])].flatMap((each) => {
    const rival = each.against === 'score' ? label(each.name) : modelName(result, 'logistic');
    return isWithheld(each) ? [] : rowOf(rival, each.difference);
  });
  const isRisk = result.kind === 'prediction';
  return (
    <FindingCard
      finding={comparisonFinding(subject)}
      hint={`${isRisk ? 'Right' : 'Left'} of the dashed line, the model did better. An interval that crosses it shows no clear difference.`}
      chart={intervals('Comparison', `Difference in ${isRisk ? 'AUROC' : 'RMSE'}`, 0, rows)}
    />
  );
}

export function ExternalCard({ subject }: { subject: Subject }) {
  const { external, kind } = subject.result;
  const bins = external && !isWithheld(external) ? external.calibration : [];
  return (
    <FindingCard
      finding={externalFinding(subject)}
      hint={`Calibration in the second dataset. ${CALIBRATION_HINT}`}
      chart={calibrationChart(bins, kind === 'prediction')}
    />
  );
}
