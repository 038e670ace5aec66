import { isArchive, isTableFile, stemOf } from '@/lib/dataset/file-names';
import type { Progress } from '@/lib/progress';

export const pathOf = (file: File) => file.webkitRelativePath || file.name;

/** A folder's tables, without its licences, checksums and hidden files. Failing those, its one zip. */
export function tablesAmong(files: File[]): File[] {
  const visible = files.filter((file) => !/(^|\/)(\.|__MACOSX\/)/.test(pathOf(file)));
  const tables = visible.filter((file) => isTableFile(file.name));
  const archives = visible.filter((file) => isArchive(file.name));
  // Without its folder, so that it is all that the upload holds.
  const isOneZip = tables.length === 0 && archives.length === 1;
  return isOneZip ? archives.map((file) => new File([file], file.name)) : tables;
}

/** A name that `datasetNameSchema` accepts, and that no dataset has yet. */
export function suggestName(source: string, taken: string[]): string {
  const plain = stemOf(source)
    .replace(/[^\p{L}\p{N}._-]+/gu, ' ')
    .replace(/^[ ._-]+/, '');
  const stem = plain.slice(0, 56).trim() || 'dataset';
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem} ${number}`;
  return name;
}

// `fetch` cannot report how much of a body has been sent.
function send(url: string, file: File, signal: AbortSignal, onSent: (bytes: number) => void) {
  return new Promise<void>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded }) => onSent(loaded);
    request.onload = () =>
      request.status < 300 ? resolve() : reject(new Error(request.responseText));
    request.onerror = () => reject(new TypeError('The upload was cut off.'));
    request.onabort = () => reject(new Error('The upload was cancelled.'));
    signal.addEventListener('abort', () => request.abort());
    request.open('PUT', url);
    request.send(file);
  });
}

export function newUploadId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Sends the files one after another. */
export async function uploadFiles(
  uploadId: string,
  files: File[],
  { signal, onProgress }: { signal: AbortSignal; onProgress(progress: Progress): void },
): Promise<void> {
  const total = files.reduce((sum, file) => sum + file.size, 0) || 1;
  let done = 0;
  for (const file of files) {
    const report = (sent: number) =>
      onProgress({ fraction: (done + sent) / total, message: `Uploading ${file.name}` });
    report(0);
    const url = `/api/uploads/${uploadId}?name=${encodeURIComponent(pathOf(file))}`;
    // A browser may not show a refusal that comes part of the way through, so it is asked for first.
    const allowed = await fetch(`${url}&check=${file.size}`, { method: 'PUT', signal });
    if (!allowed.ok) throw new Error(await allowed.text());
    await send(url, file, signal, report);
    done += file.size;
  }
}
