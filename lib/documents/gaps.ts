import type { StudyDocument } from './model';
import { PASSAGES, type PassageId } from './passages';
import { runsOf } from './prose';

/** The words of each place that still waits for the author. */
export function gapsIn({ sections }: StudyDocument): string[] {
  const inlines = sections.flatMap(({ blocks }) => blocks.flatMap(runsOf)).flat();
  return inlines.flatMap((inline) => (inline.type === 'blank' ? [inline.text] : []));
}

/** How the gap begins that a passage leaves while it is unwritten. */
export function gapOpening(id: PassageId): string {
  return `${PASSAGES[id].heading} to be completed.`;
}

/** False where the document is complete without the passage. */
export function waitsFor(document: StudyDocument, id: PassageId): boolean {
  return gapsIn(document).some((gap) => gap.startsWith(gapOpening(id)));
}
