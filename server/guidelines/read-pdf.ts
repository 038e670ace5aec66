// unpdf 1.6 runs on Node 20. From 1.9 it asks for Node 22.
import { getResolvedPDFJS } from 'unpdf';
import { GUIDELINE_LIMITS, overLimit } from '@/lib/guidelines/guideline';
import { formatList } from '@/lib/present/format';
import { isRefusal, Refusal } from '@/lib/refusal';

/** A scanned page may still have a stamp or a number on it. */
const FEWEST_LETTERS = 20;
const MOST_PAGES_NAMED = 10;

interface Piece {
  str: string;
  hasEOL: boolean;
  height: number;
  width: number;
  /** Its last two are where it starts, across and up the page. */
  transform: number[];
}

/** Or 10⁹ would read as 109, and a reference's mark as one more digit. */
function isRaised(piece: Piece, before: Piece | undefined): boolean {
  if (!before || before.hasEOL || !piece.str.trim()) return false;
  const rise = piece.transform[5]! - before.transform[5]!;
  return piece.height < 0.85 * before.height && rise > 0.15 * before.height && rise < before.height;
}

function textOf(pieces: Piece[]): string {
  return pieces
    .map((piece, place) => {
      const mark = isRaised(piece, pieces[place - 1]) ? '^' : '';
      return `${mark}${piece.str}${piece.hasEOL ? '\n' : ''}`;
    })
    .join('');
}

async function pagesOf(
  bytes: Uint8Array,
  { getDocument }: Awaited<ReturnType<typeof getResolvedPDFJS>>,
) {
  // It takes the bytes for its own, and must neither draw nor load a font.
  const task = getDocument({
    data: Uint8Array.from(bytes),
    verbosity: 0,
    isEvalSupported: false,
    disableFontFace: true,
    stopAtErrors: true,
  });
  try {
    const pdf = await task.promise;
    if (pdf.numPages > GUIDELINE_LIMITS.pages) throw overLimit('pages');
    const pages: string[] = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      const text = textOf(items.filter((item) => 'str' in item));
      if ((characters += text.length) > GUIDELINE_LIMITS.characters) throw overLimit('characters');
      pages.push(text);
    }
    return pages;
  } finally {
    await task.destroy();
  }
}

function refusalFor(error: unknown): Refusal {
  if (isRefusal(error)) return error;
  return new Refusal(
    error instanceof Error && error.name === 'PasswordException'
      ? 'That PDF has a password. Save a copy without one, or paste its text.'
      : 'That PDF is damaged. Download it again, or paste its text.',
  );
}

export async function readPdf(bytes: Uint8Array): Promise<{ text: string; warnings: string[] }> {
  const pages = await pagesOf(bytes, await getResolvedPDFJS()).catch((error) =>
    Promise.reject(refusalFor(error)),
  );
  const blank = pages.flatMap((page, place) =>
    (page.match(/\p{L}/gu)?.length ?? 0) < FEWEST_LETTERS ? String(place + 1) : [],
  );
  if (blank.length === pages.length) {
    throw new Refusal(
      'That PDF has no text in it, so it is probably a scan. Run text recognition (OCR) on it first, or paste the text.',
    );
  }
  const rest = blank.length - MOST_PAGES_NAMED;
  const named = formatList([
    ...blank.slice(0, MOST_PAGES_NAMED),
    ...(rest > 0 ? [`${rest} more`] : []),
  ]);
  const scanned = `Page${blank.length > 1 ? 's' : ''} ${named} had little or no text, and may be scanned.`;
  return {
    text: pages.join('\n'),
    warnings: [
      ...(blank.length > 0 ? [scanned] : []),
      'A PDF’s tables and columns can come out in the wrong order, and its pictures are left out. Compare each threshold with the original.',
      'Words that a PDF only covers or hides are read too. If any names a patient, delete this guideline: every clinician can read it.',
    ],
  };
}
