'use client';

import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { MAX_PAIRS } from '@/lib/study/kinds/describe';
import type { DescribeAnalysis } from '@/lib/study/spec';
import { UNCHOSEN } from '@/lib/study/forms/starters';
import { Button, IconButton } from '../ui/button';
import { FieldRow, Folded } from './fields';
import { useChoices, type FormProps } from './form-context';
import { NameField } from './name-fields';
import { NameList } from './name-list';

function Pairs({ analysis: { pairs = [] }, change }: FormProps<DescribeAnalysis>) {
  const { label, kindOf } = useChoices();
  const [first, setFirst] = useState(UNCHOSEN);
  const [second, setSecond] = useState(UNCHOSEN);
  const words = pairs.map((pair) => pair.map(label).join(', then '));
  return (
    <>
      {words.map((pair, place) => (
        <p key={place} className="flex items-center gap-2">
          {pair}
          <IconButton
            icon={X}
            label={`Remove ${pair}`}
            onClick={() => change({ pairs: pairs.toSpliced(place, 1) })}
          />
        </p>
      ))}
      <FieldRow>
        <NameField
          label="Before"
          hint="Two measurements of the same patients get a paired test."
          offer={({ kind }) => kind === 'number' || kind === 'boolean'}
          value={first}
          onChange={setFirst}
        />
        <NameField
          label="After"
          none="Choose…"
          offer={({ name, kind }) => name !== first && kind === kindOf(first)}
          value={second}
          onChange={setSecond}
        />
      </FieldRow>
      <Button
        icon={Plus}
        disabled={!first || !second || first === second || pairs.length >= MAX_PAIRS}
        onClick={() => {
          change({ pairs: [...pairs, [first, second]] });
          setFirst(UNCHOSEN);
          setSecond(UNCHOSEN);
        }}
      >
        Add the pair
      </Button>
    </>
  );
}

export function DescribeForm(props: FormProps<DescribeAnalysis>) {
  const { analysis, change } = props;
  return (
    <>
      <NameList
        label="Variables"
        offer={({ kind }) => kind !== 'other'}
        values={analysis.variables}
        onChange={(variables) => change({ variables })}
      />
      <FieldRow>
        <NameField
          label="Compare by"
          none="Nothing: everyone together"
          offer={({ kind }) => kind === 'boolean' || kind === 'category'}
          value={analysis.by}
          onChange={(by) => change({ by: by || undefined })}
        />
      </FieldRow>
      <Folded title="Before and after" isUsed={analysis.pairs !== undefined}>
        <Pairs {...props} />
      </Folded>
    </>
  );
}
