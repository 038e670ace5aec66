import { useQueries, useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import type { Mapping } from '@/lib/dataset/mapping';
import { carryCorrections } from '@/lib/mapping/carry-over';
import { describeChanges } from '@/lib/mapping/changes';
import { api, type Outputs } from '../api/client';

interface Draft {
  /** The saved mapping that it was made from. */
  base: Mapping;
  mappingVersion: number;
  mapping: Mapping;
  /** Where it came from, for the history, and what was left out on the way. */
  note: string;
  notes: string[];
}

/** Unsaved work outlives a visit to another tab, such as the dictionary to correct a type. */
const drafts = new Map<string, Draft>();

function resumed(draft: Draft | undefined, saved: Outputs['getMapping']): Draft {
  const { mapping, mappingVersion } = saved;
  const clean = { base: mapping, mappingVersion, mapping, note: '', notes: [] };
  if (!draft) return clean;
  if (draft.mappingVersion === mappingVersion) return draft;
  return {
    ...clean,
    ...carryCorrections({ detected: draft.base, corrected: draft.mapping }, mapping),
  };
}

/** Mount it afresh for each saved mapping. */
export function useEditor(datasetId: string, saved: Outputs['getMapping']) {
  const key = `${datasetId} ${saved.version}`;
  const [draft, setDraft] = useState(() => resumed(drafts.get(key), saved));
  const changes = useMemo(() => describeChanges(draft.base, draft.mapping), [draft]);
  const isChanged = changes.length > 0;

  useEffect(() => {
    if (!isChanged) return void drafts.delete(key);
    drafts.set(key, draft);
    const warn = (event: Event) => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [key, draft, isChanged]);

  return {
    ...draft,
    changes,
    /** Names the dataset version in a tool's input. */
    target: { datasetId, version: saved.version },
    edit(change: (mapping: Mapping) => Mapping) {
      setDraft((current) => ({ ...current, mapping: change(current.mapping) }));
    },
    replace(mapping: Mapping, note = '', notes: string[] = []) {
      setDraft((current) => ({ ...current, mapping, note, notes }));
    },
    forget: () => drafts.delete(key),
  };
}

export type Editor = ReturnType<typeof useEditor>;

function codesQuery({ target }: Editor, table: string, column = '') {
  return { ...api.listCodes.queryOptions({ ...target, table, column }), enabled: column !== '' };
}

export function useCodes(editor: Editor, table: string, column: string | undefined) {
  return useQuery(codesQuery(editor, table, column));
}

/** The released values of several columns, in order. Those not yet loaded are undefined. */
export function useManyCodes(editor: Editor, places: [table: string, column: string][]) {
  const queries = places.map(([table, column]) => codesQuery(editor, table, column));
  return useQueries({ queries }).map(({ data }) => data);
}
