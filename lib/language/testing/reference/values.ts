import { example, type Section } from './section';

export const VALUE_SECTIONS: Section[] = [
  {
    title: 'Numbers and operators',
    text: `
      From loosest to tightest, the operators are \`or\`; \`and\`; \`not\`; the comparisons, \`in\` and \`not in\`;
      \`+\` and \`-\`; \`*\` and \`/\`; and \`at\`. Numbers compare as the decimals that you wrote. \`round\` takes
      halves away from zero. \`age\` is completed years at the index.`,
    tables: {
      patients: `
        id | born       | died
        A  | 1950-03-10 | 2021-03-25
        B  | 2003-03-11 |
        C  |            |`,
    },
    examples: [
      example('age', 71, 17, null),
      example('age >= 18 and age < 80', true, false, null),
      example('age in [16, 17]', false, true, null),
      example('(age - 1) / 2', 35, 8, null),
      example('1.4 >= 1.1 + 0.3', true, true, true),
      example('abs(age - 65)', 6, 48, null),
      example('round(log(age), 2)', 4.26, 2.83, null),
      example('pow(age, 2)', 5041, 289, null),
      example('category(round(age / 10))', '7', '2', null),
    ],
  },
  {
    title: 'Unknown values',
    text: `
      \`null\` means unknown, and logic has three values. Data never causes an error: a blank, a division by
      zero or the logarithm of zero is unknown. Ask with \`missing\`, never with \`== null\`. \`if\` with an
      unknown test is unknown. \`min\` and \`max\` skip unknown values, and \`coalesce\` replaces them.`,
    tables: {
      patients: `
        id | born       | died
        A  | 1950-03-10 | 2021-03-25
        B  | 2003-03-11 |
        C  |            |`,
    },
    examples: [
      example('missing(age)', false, false, true),
      example('age > 65 or true', true, true, true),
      example('age > 65 and false', false, false, false),
      example('not age > 65', false, true, null),
      example('54 / (age - 17)', 1, null, null),
      example('if(age >= 65, "older", "younger")', 'older', 'younger', null),
      example('coalesce(age, 0)', 71, 17, 0),
      example('min(age, 65)', 65, 17, 65),
      example('max(age, 18)', 71, 18, 18),
    ],
  },
  {
    title: 'Times and durations',
    text: `
      Write a duration as \`90min\`, \`24h\` or \`30d\`, and a time with \`date\`, which means 00:00 unless you
      give a time of day. A time less a time is a duration, which \`days\` or \`hours\` makes a number. Times
      are wall-clock times with no zone, so every day has 24 hours.`,
    tables: {
      patients: `
        id | born       | died
        A  | 1950-03-10 | 2021-03-25
        B  | 2003-03-11 |
        C  |            |`,
    },
    examples: [
      example('days(death_date - index)', 15, null, null),
      example('hours(90min)', 1.5, 1.5, 1.5),
      example('death_date <= index + 30d', true, null, null),
      example('birth_date < date("2000-01-01")', true, false, null),
      example('completed_years(birth_date, index + 1d)', 71, 18, null),
      example('start_of_day(index + 36h) == date("2021-03-11")', true, true, true),
    ],
  },
  {
    title: 'Skills with parameters',
    text: `
      A skill that is named bare takes its defaults. In brackets it takes values by name, in any order,
      and reads as its label with those values. See [skills](clinician/skills.md).`,
    tables: {
      patients: `
        id | born       | died
        A  | 1950-03-10 | 2021-03-25
        B  | 2003-03-11 |
        C  |            |`,
    },
    examples: [
      example('mortality(within: 7d)', false, false, false),
      example('mortality(within: 90d)', true, false, false),
    ],
  },
];
