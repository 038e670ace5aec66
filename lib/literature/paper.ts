import { z } from 'zod';

/** One PubMed record. Everything in it is plain text. */
export const paperSchema = z.object({
  pmid: z.string(),
  title: z.string(),
  /** As cited: "Riley RD", or a group's name. */
  authors: z.array(z.string()),
  /** The journal's abbreviation; null for a book. */
  journal: z.string().nullable(),
  book: z.object({ title: z.string(), publisher: z.string().nullable() }).nullable(),
  year: z.number().nullable(),
  volume: z.string().nullable(),
  issue: z.string().nullable(),
  pages: z.string().nullable(),
  doi: z.string().nullable(),
  abstract: z.array(z.object({ label: z.string().nullable(), text: z.string() })),
  retracted: z.boolean(),
});

export const searchResultSchema = z.object({
  query: z.string(),
  /** How PubMed read the query. */
  translation: z.string(),
  /** All hits, of which `papers` are the most relevant. */
  count: z.number(),
  warnings: z.array(z.string()),
  papers: z.array(paperSchema),
});

export type Paper = z.output<typeof paperSchema>;
export type SearchResult = z.output<typeof searchResultSchema>;
