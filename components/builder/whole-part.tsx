'use client';

import { useState } from 'react';
import type { Lexicon } from '@/lib/builder/lexicon';
import { checkExpression } from '@/lib/language/check/check';
import { attempt, Mistake } from '@/lib/language/mistake';
import { parse } from '@/lib/language/syntax/parse';
import { print } from '@/lib/language/syntax/print';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { Button } from '../ui/button';
import { Hint, Part } from './part';
import { TextEditor } from './text-editor';

interface WholePartProps {
  lead?: string;
  syntax: Syntax;
  lexicon: Lexicon;
  onChange(syntax: Syntax): void;
  onRemove?(): void;
}

/** The text is used only when asked, since half of it might read as some other sentence. */
function WholeEditor(props: WholePartProps & { close(): void }) {
  const { syntax, lexicon, onChange, onRemove, close } = props;
  const [text, setText] = useState(print(syntax));
  const checked = attempt(() => checkExpression(text, lexicon.scope));
  const mistake = checked instanceof Mistake ? checked : undefined;
  return (
    <>
      <Hint>This part has no sentence form, so it is kept exactly as it was written.</Hint>
      <TextEditor
        label="This part, as text"
        value={text}
        lexicon={lexicon}
        problems={mistake ? [mistake] : []}
        autoFocus
        onChange={setText}
      />
      <div className="flex justify-end gap-2">
        {onRemove && (
          <Button look="quiet" className="mr-auto" onClick={onRemove}>
            Remove this part
          </Button>
        )}
        <Button onClick={close}>Cancel</Button>
        <Button
          look="primary"
          disabled={mistake !== undefined}
          onClick={() => {
            close();
            onChange(parse(text));
          }}
        >
          Use this
        </Button>
      </div>
    </>
  );
}

/** Whatever has no sentence form: shown in English, and edited as text. */
export function WholePart(props: WholePartProps) {
  const { lead = '', syntax, lexicon } = props;
  return (
    <Part title="Written part" words={lead + lexicon.words(syntax, true)} wide>
      {(close) => <WholeEditor {...props} close={close} />}
    </Part>
  );
}
