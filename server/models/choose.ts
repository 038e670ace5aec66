import { promptCharacters } from '@/lib/models/budget';
import { capReached, type ModelStatus } from '@/lib/models/status';
import { Refusal, type RefusalKind } from '@/lib/refusal';
import { configuredModels, type Model } from './configured';
import { isRestricted, type Subject } from './restriction';
import { studyUsage } from './usage';

export interface Scope extends Subject {
  /** Asks for this model in place of the default. A restriction still holds. */
  modelId?: string;
  /** It holds a patient's record, so it may go only to a model on the premises, and into no ledger. */
  holdsRows?: boolean;
}

type NoModel = Extract<ModelStatus, { ready: false }>;

const REFUSAL_KINDS: Record<NoModel['why'], RefusalKind> = {
  none: 'unavailable',
  restricted: 'forbidden',
  cap: 'limit',
};

const NOT_SET_UP =
  'No language model is connected. Carry on with the forms, or ask an admin to add one on the Models page.';
const NO_SUCH_MODEL = 'There is no such language model. The Models page lists them.';
const RESTRICTED =
  'This dataset may be used only with a language model on the premises. Carry on with the forms, or ask an admin to set one up.';

const NONE_FOR_NOTES =
  'No language model is marked as on the premises, and notes go to no other. These criteria wait for a person with case review.';

/** The default, or for a restricted dataset the first model that is on the premises. */
export async function modelFor(scope: Scope): Promise<Model | NoModel> {
  const { modelId } = scope;
  const models = (await configuredModels()).filter(({ id }) => !modelId || id === modelId);
  if (scope.holdsRows) {
    const inHouse = models.find(({ onPremises }) => onPremises);
    return inHouse ?? { ready: false, why: 'restricted', message: NONE_FOR_NOTES };
  }
  const [first] = models;
  if (!first) return { ready: false, why: 'none', message: modelId ? NO_SUCH_MODEL : NOT_SET_UP };
  if (first.onPremises || !(await isRestricted(scope))) return first;
  const local = models.find(({ onPremises }) => onPremises);
  return local ?? { ready: false, why: 'restricted', message: RESTRICTED };
}

async function modelWithinCap(scope: Scope): Promise<Model | NoModel> {
  const model = await modelFor(scope);
  if ('why' in model || scope.studyId === null) return model;
  const { used, cap } = await studyUsage(scope.studyId);
  if (cap === null || used < cap) return model;
  return { ready: false, why: 'cap', message: capReached(cap) };
}

export async function modelStatus(scope: Scope): Promise<ModelStatus> {
  const model = await modelWithinCap(scope);
  return 'why' in model ? model : { ready: true, name: model.name, onPremises: model.onPremises };
}

function orRefusal(model: Model | NoModel): Model {
  if ('why' in model) throw new Refusal(model.message, REFUSAL_KINDS[model.why]);
  return model;
}

/** For refusing early, before the work of building a prompt. */
export async function requireModel(scope: Scope): Promise<Model> {
  return orRefusal(await modelWithinCap(scope));
}

/** Leaves the allowance to the ledger, which checks it under a lock. */
export async function allowedModel(scope: Scope): Promise<Model> {
  return orRefusal(await modelFor(scope));
}

/** How many characters the instructions, messages and tools may take together. */
export async function promptBudget(scope: Scope): Promise<number> {
  const model = await modelFor(scope);
  return promptCharacters('why' in model ? null : model.contextTokens);
}
