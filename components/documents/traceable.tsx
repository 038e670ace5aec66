'use client';

import { useState, type ReactNode } from 'react';
import type { Fact } from '@/lib/documents/facts';
import type { FactInline } from '@/lib/editing/live-facts';
import { traceFact, type Provenance } from '@/lib/editing/trace';
import { Dialog } from '../ui/dialog';
import { When } from '../ui/when';
import { InlineActions } from './inlines';

function Group({ title, rows }: { title: string; rows: { heading: string; text: ReactNode }[] }) {
  if (rows.length === 0) return null;
  return (
    <div className="space-y-1.5">
      <h3 className="border-b border-line pb-1 font-semibold">{title}</h3>
      <dl className="grid grid-cols-[minmax(0,11rem)_minmax(0,1fr)] gap-x-4 gap-y-1 text-[13px]">
        {rows.map(({ heading, text }, place) => (
          <div key={place} className="contents">
            <dt className="wrap-anywhere text-muted">{heading}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

interface Sources {
  provenance: Provenance;
  /** These have names in words. */
  facts?: Fact[];
}

function Trace({ fact, provenance, facts = [] }: Sources & { fact: FactInline }) {
  const { analysis, definitions } = traceFact(fact.path, provenance);
  const { dataset, release, spec } = provenance;
  const label = fact.form ?? facts.find(({ path }) => path === fact.path)?.label;
  const precision =
    release.precision === 'exact' ? 'Exact' : 'Approximate, until the study is approved';
  return (
    <>
      <p className="rounded-lg bg-tint px-3 py-2.5">
        <strong className="block font-semibold text-accent-deep">{fact.text}</strong>
        {label}
      </p>
      <Group
        title="Analysis"
        rows={[{ heading: 'From', text: analysis.title }, ...analysis.settings]}
      />
      <Group title="Definitions" rows={definitions} />
      <Group
        title="Data and release"
        rows={[
          { heading: 'Dataset', text: `${dataset.name}, version ${dataset.version}` },
          { heading: 'Released', text: <When at={release.createdAt} /> },
          { heading: 'Figures', text: precision },
          { heading: 'Seed', text: spec.seed },
          { heading: 'Entry in the ledger', text: <code className="text-xs">{release.id}</code> },
          { heading: 'Place in the results', text: <code className="text-xs">{fact.path}</code> },
        ]}
      />
    </>
  );
}

interface TraceableProps extends Sources {
  onBlank?(words: string, sectionId: string): void;
  children: ReactNode;
}

/** Inside it, each fact opens what it came from. */
export function Traceable({ onBlank, children, ...sources }: TraceableProps) {
  const [fact, setFact] = useState<FactInline | null>(null);
  return (
    <InlineActions value={{ onFact: setFact, onBlank }}>
      {children}
      {fact && (
        <Dialog title="Where this figure comes from" onClose={() => setFact(null)}>
          <Trace fact={fact} {...sources} />
        </Dialog>
      )}
    </InlineActions>
  );
}
