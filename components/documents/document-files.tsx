import { gapsIn } from '@/lib/documents/gaps';
import type { StudyDocument } from '@/lib/documents/model';
import { DownloadButton } from '../ui/download';

/** `address` is the files' path without its ending. */
export function DocumentFiles({ address }: { address: string }) {
  return (
    <div className="flex flex-wrap gap-2">
      <DownloadButton href={`${address}.docx`}>Word</DownloadButton>
      <DownloadButton href={`${address}.pdf`}>PDF</DownloadButton>
    </div>
  );
}

/** Says how many places still wait for the author, if any do. */
export function Gaps({ document }: { document: StudyDocument }) {
  const count = gapsIn(document).length;
  if (count === 0) return null;
  return (
    <p className="text-[13px] text-muted">
      <mark className="rounded-sm bg-amber-100 px-1 text-amber-950">
        {count} {count === 1 ? 'gap is' : 'gaps are'} marked
      </mark>{' '}
      where only you can supply the words.
    </p>
  );
}
