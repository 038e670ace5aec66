import { useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { api, queryClient, refresh } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField, withFields } from '../ui/field';
import { Loading } from '../ui/loaded';
import { Failure, Notice, Warnings } from '../ui/notice';
import { ImpactSummary } from './impact-summary';
import type { Editor } from './use-editor';
import { useMappingWork } from './use-mapping-work';

interface SaveProps {
  editor: Editor;
  onSaved(mappingVersion: number): void;
}

function Review({ editor, onSaved, onClose }: SaveProps & { onClose(): void }) {
  const { target, mappingVersion } = editor;
  const change = { ...target, mappingVersion, base: editor.base, next: editor.mapping };
  const work = useMappingWork();
  const preview = useQuery({
    // The draft cannot change while this dialog is open, and the answer is not kept after it.
    queryKey: ['mappingReview', useId()],
    queryFn: ({ signal }) => work.check(change, signal),
    gcTime: 0,
    staleTime: Infinity,
  });
  const save = useAction(async (field: (name: string) => string) => {
    const words = { note: field('note'), reason: field('reason') };
    await work.save({ ...change, ...words });
    editor.forget();
    onSaved(mappingVersion + 1);
    // Every page of the dataset is drawn from its mapping, but only these two are on show.
    await queryClient.invalidateQueries({ refetchType: 'none' });
    await refresh(api.getMapping, api.getDataset);
  });
  const impact = preview.data;
  const isStale = [preview.error, save.error].some(
    (error) => (error as { data?: { code?: string } } | null)?.data?.code === 'CONFLICT',
  );
  return (
    <Dialog title="Review the changes" onClose={onClose}>
      <form className="space-y-4" onSubmit={withFields((field) => save.mutate(field))}>
        {preview.isPending && !work.progress && <Loading>Checking against the studies…</Loading>}
        <Warnings warnings={editor.notes} />
        {impact && <ImpactSummary impact={impact} />}
        {impact?.problems.length === 0 && (
          <>
            {impact.needsReason.length > 0 && (
              <TextField
                label="Reason"
                hint="Kept in the audit log."
                name="reason"
                maxLength={500}
                required
              />
            )}
            <TextField
              label="Note for the history"
              name="note"
              maxLength={500}
              defaultValue={editor.note}
            />
          </>
        )}
        {work.progress}
        {isStale ? (
          <Notice tone="caution">
            <p>The mapping was changed elsewhere since you opened it.</p>
            <Button onClick={() => refresh(api.getMapping)}>Put my changes on the latest</Button>
          </Notice>
        ) : (
          <Failure error={preview.error ?? save.error} />
        )}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Keep editing</Button>
          <Button
            type="submit"
            look="primary"
            busy={save.isPending}
            disabled={impact?.problems.length !== 0 || isStale}
          >
            Save mapping
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

const BAR = 'sticky bottom-3 z-10 rounded-xl border border-line bg-white shadow-lg';

export function SaveBar({ confirmation, ...props }: SaveProps & { confirmation: string }) {
  const { editor } = props;
  const [isReviewing, setReviewing] = useState(false);
  const count = editor.changes.length;
  if (count === 0) {
    return (
      <div role="status" className={confirmation && 'sticky bottom-3 z-10 mx-auto w-fit'}>
        {confirmation && <Notice tone="good">{confirmation}</Notice>}
      </div>
    );
  }
  return (
    <div className={`${BAR} flex flex-wrap items-center gap-2 px-4 py-3`}>
      <p role="status" className="flex-1 font-medium">
        {count === 1 ? '1 change is' : `${count} changes are`} not saved yet.
      </p>
      <Button onClick={() => editor.replace(editor.base)}>Discard</Button>
      <Button look="primary" onClick={() => setReviewing(true)}>
        Review and save
      </Button>
      {isReviewing && <Review {...props} onClose={() => setReviewing(false)} />}
    </div>
  );
}
