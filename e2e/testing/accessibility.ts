import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

export async function expectAccessible(page: Page) {
  // With no frames to visit, axe need not open a second page for each check.
  const axe = new AxeBuilder({ page }).setLegacyMode();
  const { violations } = await axe.withTags(WCAG_22_AA).analyze();
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0]!.html.slice(0, 200)}`);
  expect.soft(serious, page.url()).toEqual([]);
}
