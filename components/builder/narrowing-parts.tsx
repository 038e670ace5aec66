'use client';

import type { Place } from '@/lib/builder/lexicon';
import {
  columnName,
  isOnValue,
  openColumns,
  startNarrowing,
  whenId,
  whensFor,
  withNarrowing,
} from '@/lib/builder/narrowings';
import { qualityOfColumn, relationWords } from '@/lib/builder/relations';
import type { Narrowing, Relation, Rows } from '@/lib/builder/sentence';
import { ENTRY, field, method, named } from '@/lib/builder/trees';
import { nameWords, sourceWords } from '@/lib/builder/words';
import { print } from '@/lib/language/syntax/print';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { sentenceCase } from '@/lib/present/format';
import { Chip } from '../ui/button';
import { useBuilder } from './builder-context';
import { PanelEnd, Part } from './part';
import { RelationEditor } from './relation-editor';
import { WhenPart, type Anchor } from './when-part';
import { WholePart } from './whole-part';

interface RowsProps {
  rows: Rows;
  place: Place;
  onChange(rows: Rows): void;
}

interface ColumnPartProps {
  source: Syntax;
  column: Syntax;
  relation: Relation | undefined;
  place: Place;
  at?: Syntax;
  onChange(relation: Relation): void;
  onRemove?(): void;
}

function ColumnPart({ source, column, relation, place, at, onChange, onRemove }: ColumnPartProps) {
  const lexicon = place.lexicon.movedTo(at);
  const within = lexicon.within(source);
  const table = lexicon.tableOf(source);
  const quality = qualityOfColumn(source, column, lexicon);
  const name = column.kind === 'name' ? column.name.text : print(column);
  const isMeasured = name === 'value' && sourceWords(source, lexicon).measure !== undefined;
  const asked = relation && relationWords(relation, quality, within);
  const isOrdering = relation && /^[<>]|between/.test(relation.is);
  const subject = nameWords(table, name);
  // Without "of", "at least 6.5" would read as a second count.
  const level = asked?.replace(/^at /, 'of at ');
  const words = isMeasured && isOrdering ? level : asked && `whose ${subject} is ${asked}`;
  // Each patient's first row is enough to learn the usual values of a long table.
  const sampled = table?.roles.time && !table.key ? method(source, 'first') : source;
  const sample = { entry: print(sampled), expression: print(field(ENTRY, name)) };
  return (
    <Part
      title={sentenceCase(subject)}
      words={words ?? 'of any value'}
      look={words ? 'plain' : 'unset'}
    >
      {(close) => (
        <>
          <RelationEditor {...{ relation, quality, sample, lexicon, onChange, close }} />
          <PanelEnd close={close} onRemove={onRemove} />
        </>
      )}
    </Part>
  );
}

interface NarrowingPartsProps extends RowsProps {
  anchor?: Anchor;
  /** Whether to show a place for a threshold, and for a window, where there is none yet. */
  offersValue?: boolean;
  offersWhen?: boolean;
}

/** The parts that follow the rows' name: a threshold, a window, tests of their columns. */
export function NarrowingParts(props: NarrowingPartsProps) {
  const { rows, place, anchor, offersValue, offersWhen, onChange } = props;
  const { undoable } = useBuilder();
  const { source, narrowings } = rows;
  const table = place.lexicon.tableOf(source);
  const splice = (position: number, count: number, ...added: Narrowing[]) =>
    onChange({ source, narrowings: narrowings.toSpliced(position, count, ...added) });
  const remove = (position: number) =>
    undoable('Removed a part of the sentence.', () => splice(position, 1));

  // A part keeps its key, and so its open panel, as it goes from unset to set.
  const sortOf = (each: Narrowing) => (isOnValue(each) ? 'value' : each.kind);
  const keyOf = (each: Narrowing, position: number) =>
    `${sortOf(each)} ${narrowings.slice(0, position).filter((other) => sortOf(other) === sortOf(each)).length}`;

  const parts = narrowings.map((narrowing, position) => {
    const key = keyOf(narrowing, position);
    const change = (changed: Partial<Narrowing>) =>
      splice(position, 1, { ...narrowing, ...changed } as Narrowing);
    if (narrowing.kind === 'when') {
      return (
        <WhenPart
          key={key}
          when={narrowing.when}
          {...{ table, place, anchor }}
          onChange={(when) => (when ? change({ when }) : remove(position))}
        />
      );
    }
    if (narrowing.kind === 'column') {
      return (
        <ColumnPart
          key={key}
          column={narrowing.column}
          relation={narrowing.relation}
          {...{ source, place }}
          at={anchor?.at}
          onChange={(relation) => change({ relation })}
          onRemove={() => remove(position)}
        />
      );
    }
    return (
      <WholePart
        key={key}
        lead="where "
        syntax={narrowing.syntax}
        lexicon={place.lexicon.movedTo(anchor?.at).within(source)}
        onChange={(syntax) => change({ syntax })}
        onRemove={() => remove(position)}
      />
    );
  });

  if (offersValue && !narrowings.some(isOnValue)) {
    const column = named('value');
    parts.unshift(
      <ColumnPart
        key="value 0"
        relation={undefined}
        {...{ source, column, place }}
        onChange={(relation) => splice(0, 0, { kind: 'column', column, relation })}
      />,
    );
  }
  // After "whose time of death is before the index", "at any time" would read as a contradiction.
  const isTimed = (each: Narrowing) =>
    each.kind === 'column' &&
    'operand' in each.relation &&
    qualityOfColumn(source, each.column, place.lexicon).kind === 'time';
  const hasWhen = narrowings.some((each) => each.kind === 'when' || isTimed(each));
  if (offersWhen && !hasWhen && table && whensFor(table, place.lexicon, true).length > 0) {
    parts.push(
      <WhenPart
        key="when 0"
        when={undefined}
        {...{ table, place, anchor }}
        onChange={(when) => when && onChange(withNarrowing(rows, { kind: 'when', when }))}
      />,
    );
  }
  return parts;
}

/** Chips that each add one more narrowing. */
export function NarrowBy({ rows, place: { lexicon, use }, onChange }: RowsProps) {
  const table = lexicon.tableOf(rows.source);
  if (!table) return null;
  const used = rows.narrowings.flatMap((each) => (each.kind === 'when' ? whenId(each.when) : []));
  const unused = whensFor(table, lexicon, use !== 'variables').filter(
    (each) => !used.includes(whenId(each)),
  );
  const when = unused.find(({ kind }) => kind === 'same') ?? unused[0];
  const add = (narrowing: Narrowing) => onChange(withNarrowing(rows, narrowing));
  const heading = `Narrow the ${sourceWords(rows.source, lexicon).many} by`;
  return (
    <div role="group" aria-label={heading} className="space-y-1.5">
      <p className="eyebrow">{heading}</p>
      <div className="flex max-h-48 flex-wrap gap-1.5 overflow-y-auto p-0.5">
        {when && (
          <Chip adds onClick={() => add({ kind: 'when', when })}>
            {used.length > 0 ? 'Another limit on when' : 'When'}
          </Chip>
        )}
        {openColumns(table).map((column) => (
          <Chip
            key={column.name}
            adds
            onClick={() => add(startNarrowing(rows, columnName(table, column), lexicon))}
          >
            {sentenceCase(nameWords(table, column.name))}
          </Chip>
        ))}
      </div>
    </div>
  );
}
