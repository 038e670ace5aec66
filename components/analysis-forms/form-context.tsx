'use client';

import { createContext, use, useMemo, type ReactNode } from 'react';
import { choicesFor, type NameChoice } from '@/lib/study/forms/choices';
import { offersFor } from '@/lib/study/forms/offers';
import { labelOf, type Analysis } from '@/lib/study/spec';
import { useStudy } from '../study/study-context';

export interface FormProps<Kind extends Analysis> {
  /** Its name in the study. */
  name: string;
  analysis: Kind;
  change(parts: Partial<Kind>): void;
}

function useOffered() {
  const { study, spec, reading } = useStudy();
  return useMemo(() => {
    const offers = offersFor(study.mapping, spec.cohort.entry, spec.cohort.index);
    const choices = choicesFor(spec, reading, offers.variables);
    const byName = new Map(choices.map((choice) => [choice.name, choice]));
    return {
      choices,
      sets: offers.sets,
      label: (name: string) => byName.get(name)?.label ?? labelOf(spec, name),
      kindOf: (name: string) => byName.get(name)?.kind,
    };
  }, [study.mapping, spec, reading]);
}

const ChoicesContext = createContext<ReturnType<typeof useOffered> | null>(null);

export function ChoicesProvider({ children }: { children: ReactNode }) {
  return <ChoicesContext value={useOffered()}>{children}</ChoicesContext>;
}

/** The names that the open study's analyses may use. */
export function useChoices() {
  const offered = use(ChoicesContext);
  if (!offered) throw new Error('useChoices needs a ChoicesProvider around it.');
  return offered;
}

export type Filter = (choice: NameChoice) => boolean;

export const isNumber: Filter = ({ kind }) => kind === 'number';
export const mayExplain: Filter = (choice) => choice.mayExplain;
export const isGrouping: Filter = (choice) => choice.mayExplain && choice.kind !== 'other';
