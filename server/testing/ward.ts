/** 600 patients. Every twentieth is a child, which leaves 570 adults, and the old die more often. */
export function wardCsv(): string {
  const lines = Array.from({ length: 600 }, (_, place) => {
    const age = place % 20 === 0 ? 10 : 20 + ((place * 37) % 70);
    const ward = ['Ash', 'Birch', 'Cedar'][place % 3];
    return `ZQ-${place},${age},${ward},${Number((place * 53) % 101 < age / 2)}`;
  });
  return ['id,age,ward,status', ...lines].join('\n');
}

export const WARD_STUDY = {
  title: 'Deaths on the ward',
  dataset: 'ward',
  cohort: { criteria: [{ label: 'Adults', include: 'age >= 18' }] },
  outcomes: { died: 'status == 1' },
  analyses: {
    table1: { kind: 'describe', variables: ['age', 'ward'], by: 'died' },
    model: { kind: 'prediction', outcome: 'died', predictors: ['age', 'ward'], effort: 'quick' },
  },
};
