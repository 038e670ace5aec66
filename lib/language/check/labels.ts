import { Mistake } from '../mistake';
import { closestName } from '../names';
import { makeTerm, unnamed, type Term } from '../term';
import { codesLabelled, labelsOf } from '../value-labels';
import { listed } from '../wording';

const LABELS_LISTED = 8;
const NUMERAL = /^-?\d+(\.\d+)?$/;

/** What a value stands for when it is compared with `subject`: a label's codes, or else itself. */
export function asCodesOf(subject: Term, value: Term): Term[] {
  const byCode = labelsOf(subject)?.byCode;
  const literal = unnamed(value);
  if (!byCode || literal.kind !== 'literal' || literal.type.kind !== 'text') return [value];
  const text = String(literal.value);
  const isNumber = subject.type.kind === 'number';
  // Codes may be written in quotation marks, and one that is also another's label stays a code.
  if (!isNumber && byCode.has(text) && byCode.get(text) !== text) return [value];

  const codes = codesLabelled(byCode, text);
  if (codes.length > 0) {
    return codes.map((code) =>
      makeTerm(
        { kind: 'literal', value: isNumber ? Number(code) : code, spelling: code },
        { kind: isNumber ? 'number' : 'code' },
        value.span,
      ),
    );
  }
  const labels = [...new Set(byCode.values())];
  const closest = closestName(text, labels);
  // A dictionary need not list every code.
  const mayBeCode = [...byCode.keys()].some((code) => NUMERAL.test(code))
    ? NUMERAL.test(text)
    : closest === undefined || [...byCode.keys()].some((code) => code.length >= text.length);
  if (isNumber ? NUMERAL.test(text) : mayBeCode) return [value];
  throw new Mistake(`No value has the label "${text}". ${advice(labels, closest)}`, value.span);
}

function advice(labels: string[], closest: string | undefined): string {
  if (closest !== undefined) return `Did you mean "${closest}"?`;
  const some = labels.slice(0, LABELS_LISTED).map((label) => `"${label}"`);
  const verb = labels.length > LABELS_LISTED ? 'include' : 'are';
  return `The labels ${verb} ${listed(some, 'and')}. Use one of them, or a code.`;
}
