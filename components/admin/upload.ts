import type { Progress } from '@/lib/progress';

export const pathOf = (file: File) => file.webkitRelativePath || file.name;

/** A folder's tables, without its licences, checksums and hidden files. */
export function tablesAmong(files: File[]): File[] {
  return files.filter(
    (file) => /\.(csv|tsv)(\.gz)?$/i.test(file.name) && !/(^|\/)\./.test(pathOf(file)),
  );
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

/** Sends the files one after another, and returns the id that `startImport` needs. */
export async function uploadFiles(
  files: File[],
  { signal, onProgress }: { signal: AbortSignal; onProgress(progress: Progress): void },
): Promise<string> {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const uploadId = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  const total = files.reduce((sum, file) => sum + file.size, 0) || 1;
  let done = 0;
  for (const file of files) {
    const report = (sent: number) =>
      onProgress({ fraction: (done + sent) / total, message: `Uploading ${file.name}` });
    report(0);
    await send(
      `/api/uploads/${uploadId}?name=${encodeURIComponent(pathOf(file))}`,
      file,
      signal,
      report,
    );
    done += file.size;
  }
  return uploadId;
}
