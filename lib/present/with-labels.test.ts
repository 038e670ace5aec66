import { expect, it } from 'vitest';
import { withLabels } from './with-labels';

it('shows each quoted name as its label, and leaves other quoted words alone', () => {
  const labels = new Map([['last_hba1c', 'Last HbA1c, $& included']]);
  expect(withLabels('"last_hba1c" is "rare".', (name) => labels.get(name))).toBe(
    '“Last HbA1c, $& included” is "rare".',
  );
});
