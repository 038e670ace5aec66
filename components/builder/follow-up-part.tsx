'use client';

import type { Place } from '@/lib/builder/lexicon';
import { censorsFor } from '@/lib/builder/moments';
import type { Summary } from '@/lib/builder/sentence';
import { duration, settingNamed, withSetting } from '@/lib/builder/trees';
import { followUpWords } from '@/lib/builder/words';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { Choice } from '../ui/field';
import { DurationField, Fields, MomentField } from './fields';
import { Hint, PanelEnd, Part } from './part';

interface FollowUpPartProps {
  summary: Summary;
  place: Place;
  at: Syntax | undefined;
  onChange(summary: Summary): void;
}

/** The horizon and the censoring of a time to an event. It needs at least one of them. */
export function FollowUpPart({ summary, place, at, onChange }: FollowUpPartProps) {
  const lexicon = place.lexicon.movedTo(at);
  const within = settingNamed(summary.settings, 'within');
  const until = settingNamed(summary.settings, 'until');
  const set = (name: string, value?: Syntax) =>
    onChange({ ...summary, settings: withSetting(summary.settings, name, value) });
  const censors = censorsFor(lexicon);
  return (
    <Part title="Follow-up" words={followUpWords(summary, lexicon)}>
      {(close) => (
        <>
          <Fields>
            <Choice
              label="Follow for at most"
              checked={within !== undefined}
              disabled={!until}
              onChange={() => set('within', within ? undefined : duration('365d'))}
            />
            {within && (
              <DurationField label="Horizon" value={within} onChange={(to) => set('within', to)} />
            )}
          </Fields>
          <Choice
            label="Censor those whose follow-up ends sooner"
            checked={until !== undefined}
            disabled={until ? !within : censors.length === 0}
            onChange={() => set('until', until ? undefined : censors[0])}
          />
          {until && (
            <MomentField
              label="Censored at"
              value={until}
              lexicon={lexicon}
              anchors={censors}
              onChange={(moment) => set('until', moment)}
            />
          )}
          <Hint>
            The days run from the index to the event, to censoring or to the end of this period,
            whichever comes first. Never having the event is not the same as unknown.
          </Hint>
          <PanelEnd close={close} />
        </>
      )}
    </Part>
  );
}
