'use client';

import clsx from 'clsx';
import { useEffect, useRef, useState } from 'react';
import type { LineSpan } from '@/lib/guidelines/guideline';
import { formatCount } from '@/lib/present/format';
import { Button } from '../ui/button';
import { Input } from '../ui/field';

/** A long guideline is drawn so many lines at a time. */
const PAGE = 500;

interface GuidelineLinesProps {
  lines: string[];
  marked?: LineSpan;
  /** The height of the list. */
  className: string;
  onPick?(number: number): void;
}

export function GuidelineLines({ lines, marked, className, onPick }: GuidelineLinesProps) {
  const [search, setSearch] = useState('');
  const [first, setFirst] = useState(Math.max((marked?.from ?? 0) - PAGE / 2, 0));
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const line = list.current?.querySelector<HTMLElement>('[data-marked]');
    list.current?.scrollTo({ top: line ? line.offsetTop - 60 : 0 });
  }, [first, search]);

  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = [...lines.entries()].filter(([, line]) =>
    words.every((word) => line.toLowerCase().includes(word)),
  );
  const start = first < found.length ? first : 0;
  const shown = found.slice(start, start + PAGE);
  const Line = onPick ? 'button' : 'div';

  return (
    <div className="space-y-2">
      <Input
        type="search"
        aria-label="Find in this guideline"
        placeholder="Find in this guideline"
        value={search}
        onChange={({ target }) => {
          setSearch(target.value);
          setFirst(0);
        }}
      />
      <ol
        ref={list}
        tabIndex={0}
        aria-label="Lines"
        className={clsx('relative overflow-y-auto text-[13px]', className)}
      >
        {shown.map(([place, line]) => {
          const number = place + 1;
          const isMarked = marked && number >= marked.from && number <= marked.to;
          return (
            <li
              key={number}
              data-marked={isMarked || undefined}
              className="data-marked:bg-amber-100"
            >
              <Line
                {...(onPick && {
                  type: 'button',
                  'aria-pressed': Boolean(isMarked),
                  onClick: () => onPick(number),
                })}
                className={clsx(
                  'flex w-full gap-3 py-0.5 pr-2 text-left -outline-offset-2',
                  onPick && 'hover:bg-tint',
                )}
              >
                <span className="-my-0.5 w-11 shrink-0 border-r border-line py-0.5 pr-2 text-right text-xs leading-5 text-muted tabular-nums select-none">
                  {number}
                </span>
                <span className="min-w-0 wrap-anywhere">{line}</span>
              </Line>
            </li>
          );
        })}
      </ol>
      {found.length === 0 && (
        <p role="status" className="text-muted">
          No line has all those words.
        </p>
      )}
      {found.length > PAGE && (
        <div className="flex items-center justify-between gap-2 text-[13px] text-muted">
          <Button disabled={start === 0} onClick={() => setFirst(Math.max(start - PAGE, 0))}>
            Earlier
          </Button>
          {formatCount(shown.length)} of {formatCount(found.length)} lines
          <Button disabled={start + PAGE >= found.length} onClick={() => setFirst(start + PAGE)}>
            Later
          </Button>
        </div>
      )}
    </div>
  );
}
