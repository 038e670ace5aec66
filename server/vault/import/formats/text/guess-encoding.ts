import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { ENCODINGS, type Encoding } from '@/lib/dataset/encodings';
import { Refusal } from '@/lib/refusal';
import { EncodingDoubt } from './encoding-doubt';

/** What may stand in one word of a Western language, beside a to z. */
const WESTERN_WORDS = [
  /^[a-zàâçèéêëîïôùûüœ]+$/,
  /^[a-zäöüßé]+$/,
  /^[a-záéíñóúü]+$/,
  /^(?:[a-záàâãçéêíóôú]|õe)+$/,
  /^[a-z]+[ìò]$/,
  /^[a-zåäæöøé]+$/,
];
const WESTERN_SIGNS = /^[\0-\x7f\xa0€£¥§©®«»°±²³´µ·¼½¾×÷¿¡ºª–—‘’“”„…•™‰]*$/;
/** Other encodings keep letters where Windows-1252 has these signs. */
const SIGN_IN_WORD = /\p{L}[£¥§©®«»±³¼¾¿¡ºª“”„•™‰]\p{L}|[£¥][a-z]{2}|[a-z]{3}[¹³¿]/u;
const LETTERS = /[a-zA-ZÀ-ÖØ-öø-ÿŒœ]+/g;

const CHARDET_NAMES: Record<string, Encoding> = {
  'iso-8859-1': 'windows-1252',
  'iso-8859-7': 'windows-1253',
  'iso-8859-8': 'windows-1255',
  'iso-8859-9': 'windows-1254',
};

/**
 * The encoding of text that is not UTF-8. A table has too little prose for chardet to be trusted
 * unless it is very sure, so Western text is told by its words and the rest is mostly asked about.
 */
export function guessEncoding(sample: Buffer, place: string): Encoding {
  if (isWestern(iconv.decode(sample, 'windows-1252'))) return 'windows-1252';

  const confidences = new Map<string, number>();
  for (const { name, confidence } of analyse(sample)) {
    const encoding = CHARDET_NAMES[name.toLowerCase()] ?? name.toLowerCase();
    if (!confidences.has(encoding)) confidences.set(encoding, confidence);
  }
  const confidenceIn = (encoding?: Encoding) => confidences.get(encoding ?? '') ?? 0;
  const possible = (Object.keys(ENCODINGS) as Encoding[])
    .filter((encoding) => !encoding.startsWith('utf-'))
    .filter((encoding) => !iconv.decode(sample, encoding).includes('\uFFFD'))
    .sort((a, b) => confidenceIn(b) - confidenceIn(a));
  const [best, next] = possible;
  if (confidenceIn(best) >= 60 && confidenceIn(best) >= 2 * confidenceIn(next)) return best!;
  throw new EncodingDoubt(place, possible);
}

function isWestern(text: string): boolean {
  if (!WESTERN_SIGNS.test(text.replace(LETTERS, '')) || SIGN_IN_WORD.test(text)) return false;
  // Two-byte encodings give runs of signs and letters that no Western text has.
  if (/[^\0-\x7f\xa0]{4}|(?<![\w\xc0-\xff])[^\0-\x7f\xa0]{2}(?![\w\xc0-\xff])/.test(text)) {
    return false;
  }
  return (text.match(LETTERS) ?? []).every((word) => {
    if (/^[a-z]+$/i.test(word)) return true;
    const isMostlyAccents = word.length > 1 && !/[a-z]/i.test(word);
    // A capital within a word is another encoding's small letter.
    if (isMostlyAccents || /[a-z][À-Þ]/.test(word)) return false;
    return WESTERN_WORDS.some((alphabet) => alphabet.test(word.toLowerCase()));
  });
}

/** Checks a name that a person gave. */
export function encodingNamed(name: string): string {
  if (/^utf-?8(-sig|-bom)?$/i.test(name)) return 'utf-8';
  // As in browsers: what is called Latin-1 is nearly always this.
  if (/^(latin-?1|iso-?8859-?1|ansi)$/i.test(name)) return 'windows-1252';
  const isKnown: boolean = iconv.encodingExists(name);
  if (isKnown && !/^(hex|base64|binary)$/i.test(name)) return name;
  throw new Refusal(
    `Wardlab knows no encoding by that name. Give --encoding one of ${Object.keys(ENCODINGS).join(', ')}.`,
  );
}

export function wrongEncoding(place: string, encoding: string): Refusal {
  return new Refusal(
    `${place}: the text is not in ${encoding.toUpperCase()}. Name its encoding with --encoding, or save the file as “CSV UTF-8”.`,
  );
}
