import { z } from 'zod';
import { DAY_MS } from '../review/decision';

/** How long a finished or failed piece of work stays on the home page. */
export const NEWS_DAYS = 7;

/** Most pressing first. `news` asks for nothing. */
export const URGENCIES = ['failed', 'waiting', 'news'] as const;

export const homeItemSchema = z.object({
  urgency: z.enum(URGENCIES),
  text: z.string(),
  /** The study or dataset that it is about. */
  subject: z.string(),
  /** A reviewer's note, or why something failed. */
  detail: z.string().optional(),
  action: z.string(),
  href: z.string(),
  at: z.date(),
});

export type HomeItem = z.output<typeof homeItemSchema>;

export interface EndedJob {
  status: string;
  message: string;
  updatedAt: Date;
}

export function isRecent(at: Date, now: Date): boolean {
  return now.getTime() - at.getTime() < NEWS_DAYS * DAY_MS;
}

/** What has waited longest comes first, but the newest news does. */
export function inOrder(items: HomeItem[]): HomeItem[] {
  const rank = ({ urgency }: HomeItem) => URGENCIES.indexOf(urgency);
  const time = ({ urgency, at }: HomeItem) => (urgency === 'news' ? -1 : 1) * at.getTime();
  return items.toSorted((a, b) => rank(a) - rank(b) || time(a) - time(b));
}
