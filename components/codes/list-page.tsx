'use client';

import { useQuery } from '@tanstack/react-query';
import { Copy, Download, Trash2, Upload } from 'lucide-react';
import Link from 'next/link';
import { useParams, useRouter } from 'next/navigation';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { fileNameFor, listAsCsv } from '@/lib/codes/export-list';
import { MAX_LIST_DESCRIPTION_LENGTH, MAX_LIST_NAME_LENGTH } from '@/lib/codes/saved-list';
import { titleOf, withoutRepeats, type ListDraft } from '@/lib/codes/saved-list';
import { Autosaver } from '../api/autosaver';
import { api, client, refresh, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Dialog } from '../ui/dialog';
import { saveFile } from '../ui/download';
import { Choice, Field, TextArea, TextField } from '../ui/field';
import { LoadedPage } from '../ui/loaded';
import { Failure } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { When } from '../ui/when';
import { DatasetSearch } from './dataset-search';
import { ImportDialog } from './import-dialog';
import { ListCodes } from './list-codes';

type Saved = Outputs['getCodeList'];

function editorFor({ id: codeListId, revision, name, description, shared, codes }: Saved) {
  let seen = revision;
  return new Autosaver<ListDraft>({ name, description, shared, codes }, async (codeList) => {
    seen = (await client.saveCodeList.mutate({ codeListId, codeList, revision: seen })).revision;
    void refresh(api.listCodeLists);
  });
}

function About({ list, edit }: { list: ListDraft; edit(change: Partial<ListDraft>): void }) {
  return (
    <Card title="About">
      <TextField
        label="Name"
        value={list.name}
        placeholder="Heart failure"
        maxLength={MAX_LIST_NAME_LENGTH}
        onChange={({ target }) => edit({ name: target.value })}
      />
      <Field label="Where it comes from, and what it leaves out">
        {(control) => (
          <TextArea
            {...control}
            value={list.description}
            maxLength={MAX_LIST_DESCRIPTION_LENGTH}
            onChange={({ target }) => edit({ description: target.value })}
          />
        )}
      </Field>
      <Choice
        label="Share with every clinician"
        hint="They can use and copy it, but not change it."
        checked={list.shared}
        onChange={({ target }) => edit({ shared: target.checked })}
      />
    </Card>
  );
}

function Downloads({ list }: { list: ListDraft }) {
  const save = (reader: 'spreadsheet' | 'program') =>
    saveFile(
      new Blob([listAsCsv(list.codes, reader)], { type: 'text/csv' }),
      fileNameFor(list.name),
    );
  if (list.codes.length === 0) return null;
  return (
    <Card
      title="Download"
      hint="For a spreadsheet, a code such as 0389 starts with an apostrophe, so that it keeps its digits."
    >
      <div className="flex flex-wrap gap-2">
        <Button icon={Download} onClick={() => save('spreadsheet')}>
          For a spreadsheet
        </Button>
        <Button icon={Download} onClick={() => save('program')}>
          Plain CSV
        </Button>
      </div>
    </Card>
  );
}

interface DeleteProps {
  codeListId: string;
  editor: Autosaver<ListDraft>;
  onClose(): void;
}

function DeleteDialog({ codeListId, editor, onClose }: DeleteProps) {
  const router = useRouter();
  const deleting = useAction(async () => {
    await client.deleteCodeList.mutate({ codeListId });
    await refresh(api.listCodeLists);
    router.replace('/code-lists');
  });
  return (
    <Dialog title={`Delete “${titleOf(editor.snapshot().value)}”?`} onClose={onClose}>
      <p>This cannot be undone. Studies that use it keep their own copies.</p>
      <Failure error={deleting.error} />
      <div className="flex gap-2">
        <Button look="primary" busy={deleting.isPending} onClick={() => deleting.mutate()}>
          Delete the list
        </Button>
        <Button onClick={onClose}>Keep it</Button>
      </div>
    </Dialog>
  );
}

function List({ saved }: { saved: Saved }) {
  const { id: codeListId, isMine, ownerName, updatedAt } = saved;
  const router = useRouter();
  const [editor] = useState(() => editorFor(saved));
  const {
    value: list,
    unsaved,
    error,
  } = useSyncExternalStore(editor.subscribe, editor.snapshot, editor.snapshot);
  useEffect(() => () => void editor.close(), [editor]);
  const [dialog, setDialog] = useState<'import' | 'delete'>();
  const edit = (change: Partial<ListDraft>) =>
    editor.update((current) => ({ ...current, ...change }));
  const setCodes = (codes: ListDraft['codes']) => edit({ codes });
  const copying = useAction(async () => {
    router.push(`/code-lists/${(await client.copyCodeList.mutate({ codeListId })).id}`);
  });
  const close = () => setDialog(undefined);

  const progress = unsaved ? 'Saving…' : 'Saved';
  const lead = (
    <>
      <Link href="/code-lists" className="link">
        Code lists
      </Link>
      {' · '}
      {isMine && <span role="status">{error ? 'Not saved' : progress}</span>}
      {!isMine && (
        <>
          Shared by {ownerName}, and last changed <When at={updatedAt} />. To change it, make a
          copy.
        </>
      )}
    </>
  );
  const actions = (
    <div className="flex gap-2">
      <Button icon={Copy} busy={copying.isPending} onClick={() => copying.mutate()}>
        Make a copy
      </Button>
      {isMine && (
        <Button icon={Trash2} onClick={() => setDialog('delete')}>
          Delete
        </Button>
      )}
    </div>
  );
  const importButton = (
    <Button icon={Upload} onClick={() => setDialog('import')}>
      Import or paste
    </Button>
  );

  return (
    <Page title={titleOf(list)} lead={lead} action={actions}>
      <Failure error={error ?? copying.error} />
      <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <div className="min-w-0 space-y-5 lg:order-2">
          {isMine && <About list={list} edit={edit} />}
          {!isMine && list.description && (
            <Card title="About">
              <p className="whitespace-pre-line">{list.description}</p>
            </Card>
          )}

          <Downloads list={list} />
        </div>
        <div className="min-w-0 space-y-5">
          {isMine && <DatasetSearch codes={list.codes} onChange={setCodes} />}
          <ListCodes
            codes={list.codes}
            action={isMine && importButton}
            onChange={isMine ? setCodes : undefined}
          />
        </div>
      </div>
      {dialog === 'import' && (
        <ImportDialog
          held={list.codes}
          onImport={(codes) => setCodes(withoutRepeats([...list.codes, ...codes]))}
          onClose={close}
        />
      )}
      {dialog === 'delete' && (
        <DeleteDialog codeListId={codeListId} editor={editor} onClose={close} />
      )}
    </Page>
  );
}

export function ListPage() {
  const { codeListId } = useParams<{ codeListId: string }>();
  // The editor starts from the first answer, so that must never be an old one.
  const saved = useQuery({
    queryKey: ['codeListToEdit', codeListId],
    queryFn: () => client.getCodeList.query({ codeListId }),
    gcTime: 0,
  });
  return (
    <LoadedPage query={saved} back={{ name: 'Code lists', href: '/code-lists' }}>
      {(loaded) => <List key={loaded.id} saved={loaded} />}
    </LoadedPage>
  );
}
