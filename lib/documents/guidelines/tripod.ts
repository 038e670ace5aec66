// TRIPOD+AI (Collins et al., BMJ 2024;385:e078378): 27 items in 52 parts.
import type { Draft } from '../draft';
import { phraseOf, timingOf } from '../../study/plan/template';
import { isTestedElsewhere } from '../report/model-use';
import { answer, AUTHORS, isReal, item, reports, says, SHARED } from './needs';
import { unlessSynthetic, type Need, type Part } from './needs';

const ONE_DATASET = 'The model was not evaluated in a second dataset.';
const NOT_UPDATED = 'No existing model was updated.';

/** A figure from every model that was planned, so that one with no result is noticed. */
function ofEachModel(study: Draft, section: string, field: RegExp, what: string): Need[] {
  return study.plannedPredictions.map(([name]) => {
    const remedy = study.hasResult(name)
      ? `Give ${what}.`
      : `There is no result yet for ${study.title(name)}.`;
    return reports(section, ['analyses', name], field, remedy);
  });
}

function inMethods(cue: RegExp, remedy: string) {
  return () => [says('methods', cue, remedy)];
}

const isOfNumbers = ({ predictions }: Draft) =>
  predictions.length > 0 && predictions.every(({ result }) => result.kind === 'numberPrediction');

const DISCRIMINATION = /^best\.test\.(auroc|r2)/;

function targetPatients({ sources: { plan, reading } }: Draft): Need {
  return phraseOf(plan, 'population') && (timingOf(plan) ?? reading.index)
    ? says(
        'introduction',
        /meant for|intended|target population/i,
        'Say for whom the model is meant.',
      )
    : answer('targetPatients');
}

function existingModels({ sources: { literature } }: Draft): Need | false {
  return !literature?.gap.claims.length && answer('existingModels');
}

function titleNeeds(): Need[] {
  const population = /\b(in|among|after|following|with) \S+/i;
  return [
    says(
      'title',
      /(develop|validat|evaluat).*(predict|model)/i,
      'Say in the title that a model was developed or evaluated.',
    ),
    { ...says('title', population, 'Name the patients in the study’s title.'), author: {} },
  ];
}

function byGroup(study: Draft): Need[] {
  const remedy =
    'No group’s performance is shown. In the model’s settings, choose groups that are large enough, such as by sex.';
  return study.predictions.map(({ path }) =>
    reports('results', path, /^groups\.\d+\.levels/, remedy),
  );
}

export const TRIPOD: Part[] = [
  {
    heading: 'Title and abstract',
    items: [
      item('1', 'A title that names the kind of study, the patients and the outcome', titleNeeds),
      item('2', 'An abstract of aims, data, methods, results and conclusions', (study) => [
        says('abstract', /to develop|to validate|to evaluate/i, 'State the aim in the abstract.'),
        says('abstract', /dataset|database|records/i, 'Name the data in the abstract.'),
        says(
          'abstract',
          /cross-validation|bootstrap|test set/i,
          'Say in the abstract how the model was validated.',
        ),
        reports(
          'abstract',
          ['cohort'],
          /^entries$/,
          'Give the size of the cohort in the abstract.',
        ),
        ...ofEachModel(
          study,
          'abstract',
          DISCRIMINATION,
          'the model’s performance in the abstract',
        ),
        isReal(study) && answer('whereAndWhen'),
      ]),
    ],
  },
  {
    heading: 'Introduction',
    items: [
      item('3a', 'The clinical context, and existing models', (study) => [
        AUTHORS.rationale,
        existingModels(study),
      ]),
      item('3b', 'The target patients, the purpose and the users', (study) => [
        targetPatients(study),
        answer('users'),
      ]),
      item('3c', 'Known inequalities in health', () => [answer('inequalities')]),
      item('4', 'Objectives', () => [SHARED.aims]),
    ],
  },
  {
    heading: 'Methods: the data',
    items: [
      item('5a', 'Sources of data, and how representative they are', () => [
        SHARED.source,
        says(
          'discussion',
          /generali[sz]|representative/i,
          'Say how well the data represent the target patients.',
        ),
      ]),
      item('5b', 'Dates of the data', (study) => unlessSynthetic(study, AUTHORS.dates)),
      item('6a', 'Setting and centres', (study) => unlessSynthetic(study, AUTHORS.places)),
      item('6b', 'Eligibility', () => [SHARED.eligibility]),
      item('6c', 'Treatments received, and how they were handled', (study) => [
        says('methods', /treatment/i, 'Say how treatment was handled.'),
        isReal(study) && answer('treatments'),
      ]),
      item('7', 'Preparation and checks of the data, in every group', () => [SHARED.cleaning]),
      item(
        '8a',
        'The outcome’s definition and horizon',
        inMethods(/outcome.* (defined|taken as recorded)/i, 'Define the outcome.'),
      ),
      item('8b', 'Who judged the outcome', (study) => [
        says('methods', /adjudicat|assessors?\b/i, 'Say whether anybody judged the outcome.'),
        isReal(study) && answer('recording'),
      ]),
      item('8c', 'Blinding of the outcome’s assessment', (study) =>
        unlessSynthetic(
          study,
          says('methods', /blind|mask/i, 'Say whether the outcome was assessed blind.'),
        ),
      ),
      item('9a', 'How the predictors were chosen', () => [
        says('methods', /candidate predictor/i, 'Say which predictors were candidates.'),
        answer('choiceOfPredictors'),
      ]),
      item('9b', 'The predictors’ definitions and timing', () => [
        SHARED.definitions,
        says(
          'methods',
          /by the index time|known before the outcome|measured (at|before)/i,
          'Say when the predictors were measured.',
        ),
      ]),
      item('9c', 'Who judged the predictors', (study) =>
        unlessSynthetic(study, answer('recording')),
      ),
    ],
  },
  {
    heading: 'Methods: the analysis',
    items: [
      item('10', 'Sample size, and whether it was enough', (study) => [
        SHARED.size,
        ...ofEachModel(
          study,
          'methods',
          /^(readiness\.sampleSize|training\.patients)/,
          'the sample size that the model needs',
        ),
      ]),
      item(
        '11',
        'Missing data',
        inMethods(
          /missing values were (replaced|imputed)|taken by missing values|complete cases/i,
          'Say how the model handled missing values.',
        ),
      ),
      item(
        '12a',
        'How the data were divided',
        inMethods(
          /training set.*test set|nested cross-validation/i,
          'Say how the data were divided.',
        ),
      ),
      item(
        '12b',
        'How predictors were transformed',
        inMethods(
          /standardised,|spline|\bbins\b|transform/i,
          'Say how predictors were transformed.',
        ),
      ),
      item('12c', 'The kind of model, its tuning and its internal validation', () => [
        says(
          'methods',
          /(regression|trees|forests?|networks?)\b.* fitted/i,
          'Say which models were fitted.',
        ),
        says('methods', /cross-validation|bootstrap/i, 'Say how they were tuned and validated.'),
      ]),
      item(
        '12d',
        'Variation between hospitals or other clusters',
        inMethods(
          /between (hospitals|centres|centers|sites)/i,
          'Say whether variation between centres was handled.',
        ),
      ),
      item(
        '12e',
        'Measures of performance',
        inMethods(
          /performance was measured|measured by.*(AUROC|R²)/i,
          'Name the measures of performance.',
        ),
      ),
      item('12f', 'Updating of the model', () => NOT_UPDATED),
      item('12g', 'How predictions were made in the evaluation', (study) =>
        isTestedElsewhere(study)
          ? [
              says(
                'methods',
                /second dataset, predictions/i,
                'Say how predictions were made in the second dataset.',
              ),
            ]
          : ONE_DATASET,
      ),
      item('13', 'Class imbalance', (study) =>
        isOfNumbers(study)
          ? 'The outcome is a number.'
          : [says('methods', /imbalance/i, 'Say whether class imbalance was corrected.')],
      ),
      item('14', 'Fairness', inMethods(/fairness/i, 'Say how fairness was addressed.')),
      item('15', 'The model’s output and thresholds', (study) => [
        says('methods', /output/i, 'Say what the model gives.'),
        !isOfNumbers(study) &&
          says(
            ['methods', 'results'],
            /threshold.* (chosen|set|given)/i,
            'Say how the threshold was chosen.',
          ),
      ]),
      item('16', 'Differences between the data of development and of evaluation', (study) => [
        says(
          'methods',
          /development and .*evaluation/i,
          'Say how the two sets of patients differ.',
        ),
        isTestedElsewhere(study) && answer('secondDataset'),
      ]),
      item('17', 'Ethics approval and consent', (study) =>
        isReal(study)
          ? [!study.sources.approval?.board && AUTHORS.approval, AUTHORS.consent]
          : [says('methods', /approval.*consent/i, 'Say that no approval or consent was needed.')],
      ),
    ],
  },
  {
    heading: 'Open science and involvement',
    items: [
      item('18a', 'Funding', () => [AUTHORS.funding]),
      item('18b', 'Conflicts of interest', () => [AUTHORS.conflicts]),
      item('18c', 'Access to the protocol', () => [SHARED.protocol]),
      item('18d', 'Registration', () => [answer('registration')]),
      item('18e', 'Access to the data', (study) => [
        says('declarations', /\bdata\b/i, 'Say whether the data can be had.'),
        isReal(study) && answer('dataAccess'),
      ]),
      item('18f', 'Access to the code', () => [SHARED.code]),
      item('19', 'Involvement of patients and the public', () => [answer('involvement')]),
    ],
  },
  {
    heading: 'Results',
    items: [
      item('20a', 'The flow of patients', () => [SHARED.cohort, SHARED.flow]),
      item('20b', 'The patients’ characteristics, and missing values', () => [
        SHARED.tableOne,
        SHARED.missing,
      ]),
      item('20c', 'The evaluation’s patients beside the development’s', (study) =>
        isTestedElsewhere(study) ? [answer('secondPatients')] : ONE_DATASET,
      ),
      item('21', 'Patients and events in each analysis', (study) =>
        ofEachModel(
          study,
          'results',
          /^(training\.)?(entries|patients)$/,
          'the numbers that trained and tested the model',
        ),
      ),
      item('22', 'The full model, and any limits on its use', (study) => [
        ...ofEachModel(study, 'results', /^best\.features$/, 'the final model’s predictors'),
        study.predictions.length > 0 && answer('modelAccess'),
      ]),
      item('23a', 'Performance with intervals, overall and in key groups', (study) => [
        ...ofEachModel(study, 'results', DISCRIMINATION, 'the model’s discrimination'),
        says('results', /calibration/i, 'Report calibration.'),
        ...byGroup(study),
      ]),
      item('23b', 'Performance by cluster', () => 'Variation between clusters was not examined.'),
      item('24', 'Results of updating', () => NOT_UPDATED),
    ],
  },
  {
    heading: 'Discussion',
    items: [
      item('25', 'Interpretation, fairness included', () => [
        AUTHORS.interpretation,
        says('discussion', /fairness/i, 'Discuss fairness.'),
      ]),
      item('26', 'Limitations', () => [
        SHARED.limitations,
        says(
          'discussion',
          /validation was internal|tested in a second dataset|overfit/i,
          'Discuss the limits of the validation.',
        ),
      ]),
      item('27a', 'Poor or absent inputs in use', () => [
        says(
          'discussion',
          /missing input|unavailable|poor.quality/i,
          'Say what happens when an input is missing.',
        ),
      ]),
      item('27b', 'What users must do and know', () => [
        says('discussion', /\busers\b|expertise/i, 'Say what the model’s users would need.'),
      ]),
      item('27c', 'Next steps for research', () => [
        says(
          'discussion',
          /(further|future) (research|work|stud)|next step/i,
          'Say what research should follow.',
        ),
      ]),
    ],
  },
];
