'use client';

import { Upload } from 'lucide-react';
import { useMemo, useState } from 'react';
import { importLines, type Imported, type Remark } from '@/lib/codes/import-list';
import { decodeFile, findColumns, MAX_FILE_BYTES, readLines } from '@/lib/codes/read-table';
import { withOneCodeToALine, type Columns, type Line } from '@/lib/codes/read-table';
import { countCodes, withoutRepeats } from '@/lib/codes/saved-list';
import type { Chosen } from '@/lib/codes/selection';
import { KNOWN_SYSTEMS, systemName } from '@/lib/codes/systems';
import { formatCount } from '@/lib/present/format';
import { shorten } from '@/lib/present/shorten';
import { MAX_CODES } from '@/lib/study/spec';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Choice, Field, Select, TextArea } from '../ui/field';
import { FileButton } from '../ui/file-button';
import { Failure, Notice, Warnings } from '../ui/notice';
import { Table } from '../ui/table';

const CODES_PREVIEWED = 5;
const REMARKS_SHOWN = 200;

interface Given {
  fileName?: string;
  lines: Line[];
  columns: Columns;
}

async function read(source: File | string): Promise<Given> {
  const isText = typeof source === 'string';
  // One byte past the limit is enough to refuse a file of any size.
  const text = isText
    ? source
    : decodeFile(new Uint8Array(await source.slice(0, MAX_FILE_BYTES + 1).arrayBuffer()));
  const lines = withOneCodeToALine(readLines(text));
  return { fileName: isText ? undefined : source.name, lines, columns: findColumns(lines) };
}

function ChooseSource({ onRead }: { onRead(given: Given): void }) {
  const [pasted, setPasted] = useState('');
  const reading = useAction(async (source: File | string) => onRead(await read(source)));
  return (
    <>
      <div className="space-y-2">
        <FileButton
          look="primary"
          icon={Upload}
          accept=".csv,.tsv,.txt"
          onFiles={([file]) => file && reading.mutate(file)}
        >
          Choose a CSV file
        </FileButton>
        <p className="text-[13px] text-muted">
          From OpenCodelists, from ATLAS, or your own. At most 2 MB and {countCodes(MAX_CODES)}.
          Nothing is saved until you have seen how it was read.
        </p>
      </div>
      <Field
        label="Or type or paste codes"
        hint="One on each line. E11* is E11 and everything under it."
      >
        {(control) => (
          <TextArea
            {...control}
            className="max-h-48 min-h-24"
            value={pasted}
            placeholder={'icd10:E11*\nicd9:250.00'}
            onChange={({ target }) => setPasted(target.value)}
          />
        )}
      </Field>
      <Failure error={reading.error} />
      <Button disabled={!pasted.trim()} onClick={() => reading.mutate(pasted)}>
        Read these
      </Button>
    </>
  );
}

function ColumnChoices({ given, onChange }: { given: Given; onChange(columns: Columns): void }) {
  const { lines, columns } = given;
  const width = Math.max(...lines.slice(0, 200).map(({ cells }) => cells.length));
  const choice = (role: 'code' | 'system' | 'name', label: string) => (
    <Field label={label}>
      {(control) => (
        <Select
          {...control}
          value={columns[role] ?? ''}
          onChange={({ target: { value } }) =>
            onChange({ ...columns, [role]: value === '' ? undefined : Number(value) })
          }
        >
          {role !== 'code' && <option value="">No column</option>}
          {Array.from({ length: Math.min(width, 100) }, (_, place) => (
            <option key={place} value={place}>
              {(columns.hasHeadings && shorten(lines[0]!.cells[place] ?? '', 40)) ||
                `Column ${place + 1}`}
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-[1fr_1fr_1fr_auto]">
      {choice('code', 'Codes')}
      {choice('name', 'Names')}
      {choice('system', 'Systems')}
      <Field label="System, if none is given">
        {(control) => (
          <Select
            {...control}
            value={columns.usualSystem ?? ''}
            onChange={({ target }) =>
              onChange({ ...columns, usualSystem: target.value || undefined })
            }
          >
            <option value="">Any system</option>
            {KNOWN_SYSTEMS.map((system) => (
              <option key={system} value={system}>
                {systemName(system)}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <div className="col-span-full">
        <Choice
          label="The first line holds headings"
          checked={columns.hasHeadings}
          onChange={({ target }) => onChange({ ...columns, hasHeadings: target.checked })}
        />
      </div>
    </div>
  );
}

function Remarks({ title, remarks }: { title: string; remarks: Remark[] }) {
  if (remarks.length === 0) return null;
  return (
    <Notice tone="caution">
      <p className="font-medium">
        {title}: {formatCount(remarks.length)}
      </p>
      <ul className="max-h-28 overflow-y-auto text-[13px]">
        {remarks.slice(0, REMARKS_SHOWN).map(({ line, text, reason }, place) => (
          <li key={place}>
            Line {line}
            {text && `, “${text}”`}: {reason}
          </li>
        ))}
        {remarks.length > REMARKS_SHOWN && <li>And more.</li>}
      </ul>
    </Notice>
  );
}

function Reading({ codes, skipped, doubtful, notes }: Imported) {
  const rows = codes
    .slice(0, CODES_PREVIEWED)
    .map(({ code, system, name, under }) => [
      code,
      system ? systemName(system) : 'Any',
      name,
      under ? 'This and everything under it' : 'Exactly this code',
    ]);
  const isSystemless = codes.some(({ system }) => system === undefined);
  const systemless =
    'Say which system the codes are of, if you know: E85 is amyloidosis in ICD-10, and starts poisonings in ICD-9.';
  const hasAmbiguous = isSystemless && codes.some(({ code }) => /^[A-Z]?\d\d/i.test(code));
  return (
    <>
      {rows.length > 0 && (
        <Table
          label="The first codes"
          columns={['Code', 'System', 'Name', 'Takes in']}
          rows={rows}
        />
      )}
      <Remarks title="Skipped" remarks={skipped} />
      <Remarks title="Kept, but check" remarks={doubtful} />
      <Warnings warnings={hasAmbiguous ? [...notes, systemless] : notes} />
    </>
  );
}

interface ImportDialogProps {
  /** The codes that the list has already. */
  held?: Chosen[];
  onImport(codes: Chosen[], fileName: string | undefined): Promise<void> | void;
  onClose(): void;
}

/** The file is read in the browser, so one chosen by mistake goes nowhere. */
export function ImportDialog({ held = [], onImport, onClose }: ImportDialogProps) {
  const [given, setGiven] = useState<Given>();
  const imported = useMemo(() => given && importLines(given.lines, given.columns), [given]);
  const adding = useAction(async () => {
    await onImport(imported!.codes, given!.fileName);
    onClose();
  });
  const total = withoutRepeats([...held, ...(imported?.codes ?? [])]).length;
  const tooMany = `That makes ${countCodes(total)}, and a list may hold ${formatCount(MAX_CODES)}. Split it, or take whole groups, as in E11*.`;
  const refusal = imported?.refusal ?? (total > MAX_CODES ? tooMany : undefined);

  return (
    <Dialog title={given?.fileName ? `Import ${given.fileName}` : 'Import codes'} onClose={onClose}>
      {given && imported ? (
        <>
          <ColumnChoices given={given} onChange={(columns) => setGiven({ ...given, columns })} />
          <Reading {...imported} />
          {refusal && <Notice tone="bad">{refusal}</Notice>}
          <Failure error={adding.error} />
          <div className="flex gap-2">
            <Button
              look="primary"
              busy={adding.isPending}
              disabled={Boolean(refusal) || imported.codes.length === 0}
              onClick={() => adding.mutate()}
            >
              Import {countCodes(imported.codes.length)}
            </Button>
            <Button onClick={() => setGiven(undefined)}>Start again</Button>
          </div>
        </>
      ) : (
        <ChooseSource onRead={setGiven} />
      )}
    </Dialog>
  );
}
