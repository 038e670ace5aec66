import type { Encoding } from '@/lib/dataset/encodings';
import { Refusal } from '@/lib/refusal';

/** The text is not UTF-8, and could be in several encodings. Setting `encoding` settles it. */
export class EncodingDoubt extends Refusal {
  constructor(
    place: string,
    /** Those that can read the text, the likeliest first. Never empty. */
    readonly encodings: Encoding[],
  ) {
    super(
      `${place}: the text is not in UTF-8, and its encoding cannot be told safely. Name it with --encoding (perhaps ${encodings.slice(0, 3).join(' or ')}), or save the file as “CSV UTF-8”.`,
    );
  }
}
