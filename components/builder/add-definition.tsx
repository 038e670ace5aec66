'use client';

import { Code } from 'lucide-react';
import { isYesOrNo, startCheck, startTimeToEvent } from '@/lib/builder/edits';
import { labelFor, UNFINISHED } from '@/lib/builder/labels';
import { qualityOfValue } from '@/lib/builder/relations';
import type { Check } from '@/lib/builder/sentence';
import { sourceWords, valueWords } from '@/lib/builder/words';
import { writeSentence } from '@/lib/builder/write';
import { print } from '@/lib/language/syntax/print';
import { skillsOf } from '@/lib/skills/local';
import { lateNames } from '@/lib/study/check/check';
import { addOutcome, addVariable, nameFor, withOutcomeKind } from '@/lib/study/forms/edit';
import { datasetNames } from '@/lib/study/forms/offers';
import { MAX_DEFINITIONS } from '@/lib/study/spec';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { TextField, withFields } from '../ui/field';
import { Popover } from '../ui/popover';
import { AddSentence } from './add-sentence';
import { useBuilder } from './builder-context';

/** Text can call it by a name, so that comes first. */
function WriteDefinition({ onWrite }: { onWrite(label: string): void }) {
  return (
    <Popover
      title="Write as text"
      trigger={(props) => (
        <Button look="quiet" icon={Code} {...props}>
          Write as text
        </Button>
      )}
    >
      {(close) => (
        <form
          className="flex items-end gap-2"
          onSubmit={withFields((field) => {
            close();
            onWrite(field('label').trim());
          })}
        >
          <div className="flex-1">
            <TextField
              label="What will you call it?"
              name="label"
              maxLength={300}
              autoComplete="off"
              required
              autoFocus
            />
          </div>
          <Button type="submit" look="primary">
            Continue
          </Button>
        </form>
      )}
    </Popover>
  );
}

/** The buttons that add a variable or an outcome. Put them in a `Line`, under which they open. */
export function AddDefinition({ section }: { section: 'variables' | 'outcomes' }) {
  const { spec, editSpec, reading, study, readOnly } = useStudy();
  const { lexicons, setJustAdded } = useBuilder();
  const lexicon = lexicons.study;
  const place = { lexicon, use: section };
  if (readOnly || Object.keys(spec[section]).length >= MAX_DEFINITIONS) return null;

  function add(wanted: string, label: string, expression: string, isBinary = true) {
    const taken = [
      ...datasetNames(study.mapping),
      ...skillsOf(lexicon.names).map(({ name }) => name),
      ...Object.keys(spec.codeLists ?? {}),
    ];
    const name = nameFor(wanted, spec, taken);
    const definition = { name, label, expression };
    const late = lateNames(reading);
    if (expression) setJustAdded(name);
    editSpec((current) => {
      if (section === 'variables') return addVariable(current, definition);
      return withOutcomeKind(addOutcome(current, definition, late), name, isBinary);
    });
  }

  /** The name says only what it is about, since the rest of the sentence may yet change. */
  function addSentence(test: Check) {
    const { value } = test;
    // With no date of death, a patient has not died, which is not the same as unknown.
    const isTimed = test.relation.is !== 'yes' && qualityOfValue(value, lexicon).kind === 'time';
    const expression = print(writeSentence({ test, unknown: isTimed ? false : undefined }));
    const nouns = value.kind === 'summary' ? sourceWords(value.rows.source, lexicon) : undefined;
    const about = nouns ? (nouns.measure ?? nouns.one) : valueWords(value, lexicon);
    const wanted = `${about} ${section === 'outcomes' ? 'outcome' : 'value'}`;
    add(wanted, labelFor(expression, lexicon), expression, isYesOrNo(test, lexicon));
  }

  return (
    <>
      <AddSentence
        label={section === 'outcomes' ? 'Build an outcome' : 'Build a variable'}
        place={place}
        onPick={(syntax) => addSentence(startCheck(syntax, place))}
      />
      {section === 'outcomes' && lexicon.hasIndex && lexicon.mapping.tables.length > 1 && (
        <AddSentence
          label="Time to an event"
          place={place}
          onlyRows
          onPick={(source) => addSentence(startTimeToEvent(source, lexicon))}
        />
      )}
      <WriteDefinition onWrite={(label) => add(label, label || UNFINISHED, '')} />
    </>
  );
}
