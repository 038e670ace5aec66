// After the three tasks of CARIS (arXiv 2604.12258). The definitions are ours, and model-chosen.
import { deadAtIndex } from '../advice/death';
import type { Mapping } from '../dataset/mapping';
import { libraryScope } from '../language/check/library';
import { columnNamed } from '../language/names';
import { quoteName } from '../study/forms/comparison';
import { tableBehind } from '../study/ready-made/entries';
import { ADULTS, DEMOGRAPHICS, lastValues, onRecord } from './parts';
import { binds, named, type FixedTemplate } from './template';

/** The column by which an ICU stay names its admission, if it does. */
function admissionOfStay(mapping: Mapping): string | undefined {
  const library = libraryScope(mapping);
  const stays = tableBehind(library, 'icu_stay');
  return stays && columnNamed(stays, tableBehind(library, 'hospital_admission')?.key)?.name;
}

export const ICU_READMISSION: FixedTemplate = {
  name: 'Readmission to intensive care',
  question: 'Who comes back to intensive care within 30 days of leaving it?',
  needs: [['icu_stay'], ['birth_date'], ['death_date']],
  outline(mapping) {
    const admission = admissionOfStay(mapping);
    const stays = admission
      ? 'The first intensive care stay of each admission'
      : 'Every intensive care stay';
    return {
      title: 'Predicting readmission to intensive care within 30 days',
      topic: this.question,
      cohort: {
        entry: admission ? `icu_stay.first_per(${quoteName(admission)})` : 'icu_stay',
        index: 'entry.end',
      },
      criteria: [
        ADULTS,
        { label: 'Stay of 24 hours or more', include: 'entry.end - entry.time >= 24h' },
        { label: 'Died in intensive care', exclude: deadAtIndex(mapping) },
      ],
      variables: [
        ...DEMOGRAPHICS,
        named('stay_days', 'Length of ICU stay (days)', 'days(index - entry.time)'),
        named(
          'earlier_icu_stays',
          'Earlier ICU stays',
          'icu_stay.where(time < entry.time).count()',
        ),
        ...onRecord('heart_failure', 'chronic_kidney_disease', 'copd'),
        ...lastValues(
          ['creatinine', 'haemoglobin', 'sodium', 'heart_rate', 'respiratory_rate'],
          '48h',
        ),
      ],
      outcome: named(
        'icu_readmission_30d',
        'ICU readmission within 30 days',
        'icu_stay.after(30d).exists()',
      ),
      answers: {
        population: 'Adults discharged alive from intensive care',
        outcome: 'Readmission to intensive care within 30 days',
        timing: 'At discharge from intensive care',
        purpose: 'Choose patients for closer follow-up',
      },
      sections: {
        background:
          'Outreach teams cannot follow everyone who leaves intensive care. It would help to know at discharge who is most likely to come back.',
        population: `${stays}, for adults who stayed at least 24 hours and left the unit alive.`,
        outcome:
          'Another intensive care stay that starts within 30 days of leaving the unit, in the same admission or a later one.',
        limitations:
          'A patient who dies on the ward cannot be readmitted, and counts as not readmitted. Readmissions to other hospitals are not seen.',
      },
    };
  },
};

const BASELINE_CREATININE = 'creatinine.before(90d).last().value at entry.time';

export const POSTOPERATIVE_KIDNEY_INJURY: FixedTemplate = {
  name: 'Kidney injury after surgery',
  question: 'Who develops acute kidney injury in the week after an operation?',
  needs: [['operation'], ['creatinine'], ['birth_date']],
  outline() {
    return {
      title: 'Predicting acute kidney injury within 7 days of surgery',
      topic: this.question,
      cohort: { entry: 'operation', index: 'entry.end', keep: 'first' },
      criteria: [
        ADULTS,
        { label: 'Creatinine before surgery under 4 mg/dL', include: `${BASELINE_CREATININE} < 4` },
      ],
      variables: [
        ...DEMOGRAPHICS,
        named('theatre_hours', 'Time in theatre (hours)', 'hours(index - entry.time)'),
        named(
          'lowest_pressure',
          'Lowest mean arterial pressure in theatre (mmHg)',
          'mean_arterial_pressure.between(entry.time, index).min()',
        ),
        named('asa_class', 'ASA class', 'entry.asa'),
        named('emergency', 'Emergency operation', 'entry.emop == 1'),
        ...onRecord('diabetes', 'hypertension', 'heart_failure', 'chronic_kidney_disease'),
        ...lastValues(['creatinine', 'haemoglobin', 'albumin', 'sodium'], '90d', 'entry.time'),
      ],
      outcome: named('kidney_injury', 'Acute kidney injury within 7 days', 'postoperative_aki'),
      answers: {
        population: 'Adults who have surgery',
        outcome: 'Acute kidney injury within 7 days of surgery',
        timing: 'On leaving theatre',
        purpose: 'Choose patients for closer monitoring of kidney function',
      },
      sections: {
        background:
          'Creatinine rises only after the kidney has been injured. Knowing the risk on leaving theatre would show whose fluids, medicines and blood tests need most attention.',
        population:
          'The first eligible operation of each adult whose last creatinine in the 90 days before it was under 4 mg/dL.',
        outcome:
          'Acute kidney injury by KDIGO’s creatinine criteria, against the last creatinine before surgery: a rise of 0.3 mg/dL within 48 hours, or to 1.5 times that value within 7 days.',
        limitations:
          'The outcome is unknown for a patient with no creatinine in the week after surgery. They are left out of the model, and are likely to be healthier than the rest. Urine output is not used, and patients on dialysis are excluded only if their creatinine is high.',
      },
    };
  },
};

const HIGH_HBA1C = 'hba1c.before().where(value >= 6.5).exists()';

export const PREDIABETES: FixedTemplate = {
  name: 'From prediabetes to diabetes',
  question: 'Who goes on to diabetes within five years of a diagnosis of prediabetes?',
  needs: [['prediabetes'], ['diabetes'], ['birth_date']],
  outline(mapping) {
    const hasHba1c = binds(mapping, 'hba1c');
    return {
      title: 'Predicting diabetes within five years of prediabetes',
      topic: this.question,
      cohort: { entry: 'prediabetes.first()', index: 'entry.time' },
      criteria: [
        ADULTS,
        { label: 'Diabetes already', exclude: 'diabetes.before().exists()' },
        // Diabetes that is there but not yet coded would be easy to predict, and flatter the model.
        ...(hasHba1c ? [{ label: 'HbA1c of 6.5% or more already', exclude: HIGH_HBA1C }] : []),
      ],
      variables: [
        ...DEMOGRAPHICS,
        ...onRecord('hypertension'),
        ...lastValues(['hba1c', 'glucose', 'body_mass_index', 'systolic_pressure'], '365d'),
      ],
      outcome: named('diabetes_5y', 'Diabetes within 5 years', 'diabetes.after(1825d).exists()'),
      answers: {
        population: 'Adults with a first diagnosis of prediabetes',
        outcome: 'A diagnosis of diabetes within 5 years',
        timing: 'At the diagnosis of prediabetes',
        purpose: 'Choose patients for a prevention programme',
      },
      sections: {
        background:
          'Places in prevention programmes are limited, and not everyone with prediabetes goes on to diabetes. It would help to know at diagnosis who is most likely to.',
        population: `Adults at their first diagnosis of prediabetes, with no diabetes${hasHba1c ? ' and no HbA1c of 6.5% or more' : ''} on record by then.`,
        outcome: 'A diagnosis of diabetes within 5 years.',
        limitations:
          'Diabetes that is never diagnosed is missed, and patients who are tested more often are diagnosed sooner. A patient who dies or leaves within 5 years counts as free of diabetes.',
      },
    };
  },
};
