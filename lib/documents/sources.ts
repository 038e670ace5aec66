import type { Timeline } from '../advice/timeline';
import type { DatasetProfile } from '../dataset/profile';
import type { Evidence } from '../literature/evidence';
import type { Gap } from '../literature/gap';
import type { Paper } from '../literature/paper';
import type { SearchMethod } from '../literature/search';
import type { Plan } from '../study/plan/plan';
import type { StudyReading } from '../study/reading';
import type { StudyResults } from '../study/results';
import type { Analysis, StudySpec } from '../study/spec';
import type { Footprint } from './footprint';
import type { Template } from './institution/template';
import type { Section } from './model';
import type { Passages } from './passages';

/** Everything that a protocol or a report is written from. Dates are ISO 8601. */
export interface DocumentSources {
  spec: StudySpec;
  reading: StudyReading;
  /** Absent where the study has no index. */
  timeline?: Timeline;
  results: StudyResults;
  /** The ledger's id for `results`. */
  releaseId: string;
  dataset: DatasetProfile;
  footprint?: Footprint;
  provenance?: {
    /** The versions of Wardlab and of its engine. */
    wardlab: string;
    engine: number;
    mappingVersion: number;
    /** What an admin has written about the dataset. */
    description: string;
    isAttached: boolean;
    isHarmonised: boolean;
  };
  /** The institution's, if it is not the standard one. */
  template?: Template;
  /** Null when a study file is run from the command line. */
  plan: Plan | null;
  passages: Passages;
  papers: Paper[];
  literature: { searches: SearchMethod[]; evidence: Evidence; gap: Gap } | null;
  investigators: string[];
  approval: {
    reviewer: string;
    approvedAt: string;
    expiresAt: string;
    version: number;
    /** Where an outside board decided, and `reviewer` only recorded it. */
    board?: { name: string; reference: string };
  } | null;
  /** Analyses in `spec` that were not in the approved protocol as they now stand. */
  addedLater: string[];
  /** Analyses in the approved protocol that were not run as it had them. */
  dropped?: Analysis[];
  /** Set if results could be seen under an earlier approval: what has changed since the first. */
  amended?: { version: number; changes: string[]; analyses: string[] };
  /** The language model that the study may use or has used, if any. */
  languageModel: string | null;
  /** Whether an admin has marked that model as on the premises. Absent if it is not known. */
  modelOnPremises?: boolean;
  /** An MCP client has worked on the study. Wardlab cannot know its model. */
  mcpClient?: boolean;
  date: string;
  /** Lays the author's edits over what the templates wrote, before citations are numbered. */
  revise?(sections: Section[]): Section[];
}
