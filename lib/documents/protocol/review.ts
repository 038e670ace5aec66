import type { Draft } from '../draft';
import type { Block, Inline } from '../model';
import { blocks, list, paragraph, prose, strong, subheading, type Phrase } from '../prose';

const JURISDICTION =
  'The regulations cited are those of the United States; elsewhere, the local equivalents apply.';

/** Below this size, the number of patients alone is no argument that they cannot be traced. */
const TOO_MANY_TO_TRACE = 500;

export function proposedCategory(draft: Draft): string {
  if (draft.sources.dataset.synthetic) return 'Not research with human subjects';
  return 'Exempt, as secondary research on existing records';
}

export function reviewCategory(draft: Draft): Block[] {
  if (draft.sources.dataset.synthetic) {
    return [
      paragraph(
        'The investigators propose that this is not research with human subjects under 45 CFR 46.102(e), because the records are synthetic and concern no living person.',
        'The decision is the board’s. The same study on real records would need a new review.',
        JURISDICTION,
      ),
    ];
  }
  const grounds = draft.isProtected
    ? 'The investigators propose exemption under 45 CFR 46.104(d)(4)(ii). They will record aggregate results only, from which nobody’s identity can readily be ascertained, and they will neither contact nor try to re-identify any patient.'
    : 'The investigators propose exemption under 45 CFR 46.104(d)(4): under paragraph (i) if the data are publicly available, and otherwise under paragraph (ii), as they will record results without identifiers and will neither contact nor try to re-identify any patient. The board should know that the dataset is marked as open, so small counts are not hidden and the investigators may hold the records outside Wardlab.';
  return [
    paragraph('The study is a secondary use of records collected for other purposes.', grounds),
    paragraph(
      'If the board finds that the exemption does not apply, the investigators ask for expedited review under category 5 (records collected for non-research purposes), as the risk is no more than minimal.',
      'The decision is the board’s.',
      JURISDICTION,
    ),
  ];
}

const ground = (heading: string, reason: Phrase) => prose`${strong(heading)} ${reason}`;

function impracticability(draft: Draft): Inline[] {
  const { patients } = draft.sources.results.cohort;
  const bias =
    'Some will have died or moved away, and leaving out those who cannot be reached would bias the results.';
  if (patients === null || patients < TOO_MANY_TO_TRACE) {
    return prose`The study concerns patients’ past care. ${bias}`;
  }
  return prose`The study concerns the past care of ${draft.count(['cohort', 'patients'], patients)} patients, too many to trace. ${bias}`;
}

export function waivers(draft: Draft): Block[] {
  if (draft.sources.dataset.synthetic) {
    return [
      paragraph(
        'There are no participants to ask and no protected health information, so no waiver of consent or of HIPAA authorisation is sought.',
      ),
    ];
  }
  return blocks(
    subheading('Waiver of informed consent'),
    paragraph(
      'If the board finds that consent would otherwise be required, the investigators ask it to consider a waiver under 45 CFR 46.116(f)(3), on these grounds:',
    ),
    list(
      [
        ground('The risk is minimal.', 'The only foreseeable harm is a loss of confidentiality.'),
        ground('The research is not practicable without a waiver.', impracticability(draft)),
        ground(
          'Identifiers are used only where they are needed.',
          'A patient’s records must be linked to one another, so that each patient is followed and counted correctly. Wardlab does this without showing the identifiers.',
        ),
        ground(
          'Rights and welfare are not affected.',
          'The study changes nobody’s care, records or entitlements.',
        ),
        ground(
          'There is nothing to tell patients afterwards.',
          'The study yields no finding about any individual.',
        ),
      ],
      true,
    ),
    subheading('Waiver of HIPAA authorisation'),
    paragraph(
      'If the dataset holds protected health information, the investigators ask the board to consider a waiver under 45 CFR 164.512(i)(2)(ii), on these grounds:',
    ),
    list(
      [
        ground(
          'The risk to privacy is minimal.',
          'The plans to protect identifiers, and to destroy them, are given under “Data handling and confidentiality”. The investigators undertake not to reuse or disclose the information, except as required by law, for oversight of the study, or for other permitted research.',
        ),
        ground('The research is not practicable without a waiver,', 'for the reasons given above.'),
        ground(
          'The research is not practicable without the information.',
          'The question can be answered only from patients’ records, and the analyses use no more than the criteria and variables in this protocol require.',
        ),
      ],
      true,
    ),
  );
}
