'use client';

import type { Place } from '@/lib/builder/lexicon';
import { whenId, whensFor } from '@/lib/builder/narrowings';
import type { When } from '@/lib/builder/sentence';
import { INDEX, same } from '@/lib/builder/trees';
import { whenWords } from '@/lib/builder/words';
import type { Table } from '@/lib/dataset/mapping';
import { columnNamed } from '@/lib/language/names';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { columnWords } from '@/lib/language/wording';
import { DurationField, Fields, MomentField } from './fields';
import { Options, type Option } from './options';
import { Hint, PanelEnd, Part } from './part';

/** The moment that windows are measured from, if it is not the index. */
export interface Anchor {
  at: Syntax | undefined;
  onChange(at: Syntax | undefined): void;
}

export function AnchorField(props: { label: string; anchor: Anchor; place: Place }) {
  const { label, anchor, place } = props;
  return (
    <MomentField
      label={label}
      value={anchor.at ?? INDEX}
      lexicon={place.lexicon}
      onChange={(at) => anchor.onChange(same(at, INDEX) ? undefined : at)}
    />
  );
}

export function isAnchored({ kind }: When): boolean {
  return kind === 'before' || kind === 'after' || kind === 'ongoing';
}

interface WhenPartProps {
  when: When | undefined;
  table: Table | undefined;
  place: Place;
  anchor?: Anchor;
  onChange(when: When | undefined): void;
}

const EDGES = {
  before: 'Both ends are included, so the index itself counts as before.',
  after: 'The index itself is not included. The far end is.',
};

function WhenFields({ when, place, anchor, onChange }: WhenPartProps & { when: When }) {
  const lexicon = place.lexicon.movedTo(anchor?.at);
  if ('from' in when) {
    return (
      <>
        {(['from', 'to'] as const).map((edge) => (
          <MomentField
            key={edge}
            label={edge === 'from' ? 'From' : 'To'}
            value={when[edge]}
            lexicon={lexicon}
            onChange={(moment) => onChange({ ...when, [edge]: moment })}
          />
        ))}
        <Hint>Both ends are included.</Hint>
      </>
    );
  }
  const hasSides = when.kind === 'before' || when.kind === 'after';
  return (
    <>
      {hasSides && when.length && (
        <Fields>
          <DurationField
            label="Length"
            value={when.length}
            onChange={(length) => onChange({ ...when, length })}
          />
        </Fields>
      )}
      {anchor && <AnchorField label="Measured from" anchor={anchor} place={place} />}
      <Hint>{hasSides ? EDGES[when.kind] : 'One with no recorded end is taken to go on.'}</Hint>
    </>
  );
}

/** Windows with fields are offered in general words, since their fields say the rest. */
const GENERAL: Record<string, string> = {
  before: 'in a period up to the index',
  after: 'in a period after the index',
  'ever before': 'at any time up to the index',
  'ever after': 'at any time after the index',
  between: 'between two moments',
  overlapping: 'under way at some time between two moments',
};

function Dating({ table }: { table: Table | undefined }) {
  const time = table && columnNamed(table, table.roles.time);
  if (time?.source.kind !== 'lookup') return null;
  return (
    <Hint>
      These {table!.noun.many} have no time of their own, and are dated by the{' '}
      {columnWords(table!, time)}.
    </Hint>
  );
}

export function WhenPart(props: WhenPartProps) {
  const { when, table, place, anchor, onChange } = props;
  const lexicon = place.lexicon.movedTo(anchor?.at);

  function optionsFor(): Option[] {
    const offered = table ? whensFor(table, lexicon, place.use !== 'variables', when) : [];
    const isListed = !when || offered.some((each) => whenId(each) === whenId(when));
    return [
      ...(isListed ? offered : [when, ...offered]).map((each) => ({
        id: whenId(each),
        label: GENERAL[whenId(each)] ?? whenWords(each, table, lexicon),
        detail: (isAnchored(each) || 'from' in each) && (
          <WhenFields {...props} when={when ?? each} />
        ),
        choose: () => onChange(each),
      })),
      { id: 'any', label: 'with no such limit', choose: () => onChange(undefined) },
    ];
  }

  const anyTime = place.use === 'criteria' ? 'at any time, even after the index' : 'at any time';
  return (
    <Part
      title="When"
      words={when ? whenWords(when, table, lexicon) : anyTime}
      look={when ? 'plain' : 'unset'}
    >
      {(close) => (
        <>
          <Options options={optionsFor()} chosen={when ? whenId(when) : 'any'} close={close} />
          <Dating table={table} />
          <PanelEnd close={close} />
        </>
      )}
    </Part>
  );
}
