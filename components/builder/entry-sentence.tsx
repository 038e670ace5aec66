'use client';

import type { Lexicon } from '@/lib/builder/lexicon';
import { groupingColumns } from '@/lib/builder/narrowings';
import { withEntrySource } from '@/lib/builder/entry';
import type { Entry, Pick } from '@/lib/builder/sentence';
import { duration, named, numberFrom } from '@/lib/builder/trees';
import { pickWords, sourceWords } from '@/lib/builder/words';
import { print } from '@/lib/language/syntax/print';
import { Choice } from '../ui/field';
import { useBuilder } from './builder-context';
import { CountField, DurationField, Fields } from './fields';
import { NarrowBy, NarrowingParts } from './narrowing-parts';
import { Options, type Option } from './options';
import { AddPart, Hint, Line, PanelEnd, Part } from './part';
import { SubjectChooser } from './subject-chooser';

interface EntrySentenceProps {
  entry: Entry;
  lexicon: Lexicon;
  onChange(entry: Entry): void;
}

function pickId(pick: Pick): string {
  return pick.kind === 'firstPer' ? `first per ${print(pick.column)}` : pick.kind;
}

const HINTS: Partial<Record<Pick['kind'], string>> = {
  every: 'A patient can then be counted several times.',
  first: 'If it fails a criterion the patient is out, even if a later one would have passed.',
};

function PickPanel({ entry, lexicon, onChange, close }: EntrySentenceProps & { close(): void }) {
  const { rows, pick, eraGap } = entry;
  const table = lexicon.tableOf(rows.source);
  const isTimed = table?.roles.time !== undefined;
  // An era is made of several rows, and so belongs to no one admission.
  const groupings = table && !eraGap ? groupingColumns(table, lexicon) : [];
  const timed: Pick[] = [
    { kind: 'first' },
    ...groupings
      .filter(({ name }) => name !== table?.key)
      .map(({ name }): Pick => ({ kind: 'firstPer', column: named(name) })),
    { kind: 'last' },
    { kind: 'nth', place: numberFrom('2')! },
  ];
  const picks: Pick[] = [{ kind: 'every' }, ...(isTimed ? timed : []), pick];
  const options = [...new Map(picks.map((each) => [pickId(each), each]))].map(
    ([id, each]): Option => ({
      id,
      label: each.kind === 'every' ? 'Every one' : pickWords({ rows, pick: each }, lexicon),
      hint: HINTS[each.kind],
      detail: each.kind === 'nth' && (
        <Fields>
          <CountField
            label="Number"
            value={Number(print(each.place)) || 1}
            onChange={(place) =>
              onChange({ ...entry, pick: { ...each, place: numberFrom(String(place))! } })
            }
          />
        </Fields>
      ),
      choose: () => onChange({ ...entry, pick: each }),
    }),
  );
  const toggleEras = () =>
    onChange({
      rows,
      pick: pick.kind === 'firstPer' ? { kind: 'every' } : pick,
      eraGap: eraGap ? undefined : duration('30d'),
    });

  return (
    <>
      <Options options={options} chosen={pickId(pick)} close={close} />
      {isTimed && (
        <div className="space-y-2 border-t border-line px-2 pt-2.5">
          <Choice
            label="Merge them into eras first"
            hint="A run with only short gaps, such as repeat prescriptions, then counts as one."
            checked={eraGap !== undefined}
            onChange={toggleEras}
          />
          {eraGap && (
            <Fields>
              Gaps of up to
              <DurationField
                label="Longest gap"
                value={eraGap}
                onChange={(gap) => onChange({ ...entry, eraGap: gap })}
              />
            </Fields>
          )}
        </div>
      )}
      <Hint>
        For each patient’s first that meets the criteria, take every one, and change “keep”.
      </Hint>
      <PanelEnd close={close} />
    </>
  );
}

/** "Start from [each admission’s first] [ICU stay]". */
export function EntrySentence(props: EntrySentenceProps) {
  const { entry, lexicon, onChange } = props;
  const { undoable } = useBuilder();
  const { rows, eraGap } = entry;
  const place = { lexicon, use: 'entry' } as const;
  const nouns = sourceWords(rows.source, lexicon);
  return (
    <Line>
      <span>Start from</span>
      <Part title="Which" words={pickWords(entry, lexicon)}>
        {(close) => <PickPanel {...props} close={close} />}
      </Part>
      <Part title="What" words={eraGap ? nouns.many : nouns.one} look="subject" wide>
        {(close) => (
          <SubjectChooser
            place={place}
            current={rows.source}
            onlyRows
            onPick={(source) => {
              close();
              const next = withEntrySource(entry, source, lexicon);
              undoable(`Replaced ${nouns.many}.`, () => onChange(next));
            }}
          />
        )}
      </Part>
      <NarrowingParts
        {...{ rows, place }}
        offersValue={nouns.measure !== undefined}
        onChange={(next) => onChange({ ...entry, rows: next })}
      />
      {eraGap && <span>with gaps of up to {lexicon.words(eraGap)}</span>}
      <AddPart label="Refine">
        {(close) => (
          <NarrowBy
            {...{ rows, place }}
            onChange={(next) => {
              close();
              onChange({ ...entry, rows: next });
            }}
          />
        )}
      </AddPart>
    </Line>
  );
}
