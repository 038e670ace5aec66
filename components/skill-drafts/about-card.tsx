import { MAX_DESCRIPTION, MAX_NOTES, MAX_TITLE, nameFromTitle } from '@/lib/skills/drafts/draft';
import GROUPS from '@/lib/skills/groups.json';
import { MAX_SKILL_NAME } from '@/lib/skills/local';
import { Folded } from '../analysis-forms/fields';
import { Card } from '../ui/card';
import { Field, Select, TextArea, TextField } from '../ui/field';
import type { Editing } from './use-draft';

export function AboutCard({ editing: { draft, set, guideline } }: { editing: Editing }) {
  const notes = (field: 'description' | 'source' | 'limits', label: string, hint?: string) => (
    <Field label={label} hint={hint}>
      {(control) => (
        <TextArea
          {...control}
          maxLength={field === 'description' ? MAX_DESCRIPTION : MAX_NOTES}
          value={draft[field]}
          onChange={({ target }) => set({ [field]: target.value })}
        />
      )}
    </Field>
  );

  function retitle(title: string) {
    const follows = draft.name === nameFromTitle(draft.title);
    set({ title, label: '', ...(follows && { name: nameFromTitle(title) }) });
  }

  return (
    <Card title="About">
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label="Title"
          placeholder="Raised lactate"
          maxLength={MAX_TITLE}
          value={draft.title}
          onChange={({ target }) => retitle(target.value)}
        />
        <Field label="Group">
          {(control) => (
            <Select
              {...control}
              value={draft.group}
              onChange={({ target }) => set({ group: target.value })}
            >
              {GROUPS.map((group) => (
                <option key={group}>{group}</option>
              ))}
            </Select>
          )}
        </Field>
        <div className="sm:col-span-2">{notes('description', 'What it means')}</div>
        {!guideline && (
          <div className="sm:col-span-2">{notes('source', 'Source', 'One to a line.')}</div>
        )}
      </div>
      <Folded
        title="Its name in expressions, unit and limits"
        isUsed={Boolean(draft.unit || draft.limits)}
      >
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField
            label="Name in expressions"
            hint="It follows the title until you change it."
            maxLength={MAX_SKILL_NAME}
            spellCheck={false}
            value={draft.name}
            onChange={({ target }) => set({ name: target.value })}
          />
          <TextField
            label="Unit, if it is a quantity"
            maxLength={40}
            value={draft.unit}
            onChange={({ target }) => set({ unit: target.value })}
          />
          {notes('limits', 'Limits', 'What it assumes, and when it misleads.')}
          {guideline && notes('source', 'Other sources', 'One to a line.')}
        </div>
      </Folded>
    </Card>
  );
}
