'use client';

import { useState, type ReactNode } from 'react';
import { amountOf } from '@/lib/builder/amounts';
import { isYesOrNo, mayStand, startCheck } from '@/lib/builder/edits';
import { BLANK_WORDS, type Place } from '@/lib/builder/lexicon';
import { qualityOfValue, relationWords, startRelation } from '@/lib/builder/relations';
import type { Check, Group, Relation, Test } from '@/lib/builder/sentence';
import { ENTRY_START } from '@/lib/builder/trees';
import { writeValue } from '@/lib/builder/write';
import { print } from '@/lib/language/syntax/print';
import { Chip } from '../ui/button';
import { NarrowBy } from './narrowing-parts';
import { AddPart, Line, PanelEnd, Part } from './part';
import { RelationEditor } from './relation-editor';
import { SubjectChooser } from './subject-chooser';
import { showsAnchor, ValueParts, type CheckProps } from './value-parts';

function RelationPart({ check, place, onChange }: CheckProps) {
  const { value, relation } = check;
  const { lexicon } = place;
  const quality = qualityOfValue(value, lexicon);
  const isAsked = relation.is !== 'yes';
  const isOwnAnswer =
    quality.kind === 'boolean' && value.kind !== 'named' && value.kind !== 'column';
  const isUnreadable = !lexicon.term(writeValue(value));
  if (amountOf(check) || (!isAsked && (mayStand(place) || isOwnAnswer || isUnreadable)))
    return null;

  const hasAnswer = isAsked || quality.kind === 'boolean';
  const words = hasAnswer ? relationWords(relation, quality, lexicon) : BLANK_WORDS;
  const ask = (next: Relation) => onChange({ ...check, relation: next });
  const asItIs = {
    id: 'as it is',
    label: 'no test: use its value',
    choose: () => ask({ is: 'yes' }),
  };
  return (
    <Part title="Test" words={`is ${words}`}>
      {(close) => (
        <>
          <RelationEditor
            {...{ relation, quality, lexicon, close }}
            sample={{ expression: print(writeValue(value)) }}
            more={mayStand(place) && quality.kind !== 'boolean' ? [asItIs] : []}
            onChange={ask}
          />
          <PanelEnd close={close} />
        </>
      )}
    </Part>
  );
}

type Joint = 'all' | 'any';
const JOINTS: [Joint, string][] = [
  ['all', 'And also…'],
  ['any', 'Or else…'],
];

interface CheckLineProps {
  check: Check;
  place: Place;
  lead?: ReactNode;
  /** The group that it is in. */
  within?: Group['mode'];
  onChange(test: Test): void;
}

function Refinements(props: CheckLineProps & { close(): void }) {
  const { check, place, within, close } = props;
  const { value, relation } = check;
  const { lexicon } = place;
  const [joint, setJoint] = useState<Joint>();
  function change(test: Test) {
    close();
    props.onChange(test);
  }

  if (joint) {
    const inner = { ...place, nested: true };
    return (
      <SubjectChooser
        place={inner}
        onPick={(syntax) =>
          change({ kind: 'group', mode: joint, parts: [check, startCheck(syntax, inner)] })
        }
      />
    );
  }

  const hasAnswer = isYesOrNo(check, lexicon);
  const joints = hasAnswer ? JOINTS.filter(([mode]) => mode !== within) : [];
  const isMovable =
    !value.at &&
    !showsAnchor(value) &&
    lexicon.term(writeValue(value))?.usesIndex &&
    lexicon.term(ENTRY_START);
  const compare = () =>
    change({ ...check, relation: startRelation(qualityOfValue(value, lexicon)) });
  return (
    <>
      <div role="group" aria-label="This sentence" className="flex flex-wrap gap-1.5">
        {joints.map(([mode, words]) => (
          <Chip key={mode} adds onClick={() => setJoint(mode)}>
            {words}
          </Chip>
        ))}
        {!hasAnswer && (
          <Chip adds onClick={compare}>
            Compare it with a value
          </Chip>
        )}
        {hasAnswer && relation.is === 'yes' && !amountOf(check) && (
          <Chip onClick={() => change({ ...check, relation: { is: 'no' } })}>The opposite</Chip>
        )}
        {isMovable && (
          <Chip adds onClick={() => change({ ...check, value: { ...value, at: ENTRY_START } })}>
            As of another moment
          </Chip>
        )}
      </div>
      {value.kind === 'summary' && (
        <NarrowBy
          rows={value.rows}
          place={place}
          onChange={(rows) => change({ ...check, value: { ...value, rows } })}
        />
      )}
    </>
  );
}

/** One sentence: what it is about, what is asked of that, and a way to add to it. */
export function CheckLine(props: CheckLineProps) {
  const { check, place, lead, onChange } = props;
  return (
    <Line>
      {lead}
      <ValueParts {...{ check, place, onChange }} />
      <RelationPart {...{ check, place, onChange }} />
      <AddPart label="Refine">{(close) => <Refinements {...props} close={close} />}</AddPart>
    </Line>
  );
}
