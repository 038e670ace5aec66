import { useState } from 'react';
import { describeScales } from '@/lib/mapping/changes';
import { ExpressionField } from '../cohort/expression-field';
import { BindFooter, type BindProps } from './bind-footer';

export function ExpressionBinder(props: BindProps) {
  const { existing, heading } = props;
  const [expression, setExpression] = useState(existing?.expression ?? '');
  const scales = heading.kind === 'measurement' ? existing?.scales : undefined;
  return (
    <>
      <ExpressionField
        label="Expression"
        value={expression}
        placeholder={
          heading.kind === 'attribute' ? 'patients.birth_date' : 'labs.where(code == "CREA")'
        }
        invalid={false}
        onChange={setExpression}
      />
      {heading.unit && (
        <p className="text-[13px] text-muted">
          {scales
            ? `Its values are converted: ${describeScales({ scales })}.`
            : `Its values must already be in ${heading.unit}. To convert them, pick from a table.`}
        </p>
      )}
      <BindFooter {...props} binding={expression.trim() ? { expression, scales } : undefined} />
    </>
  );
}
