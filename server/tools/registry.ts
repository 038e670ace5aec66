import { analysisTools } from './analysis';
import { datasetTools } from './datasets';
import { literatureTools } from './literature';
import { peopleTools } from './people';
import { planTools } from './plan';
import { reviewTools } from './review';
import { studyTools } from './studies';

/** Every operation that needs no language model, by its public name. */
export const tools = {
  ...peopleTools,
  ...datasetTools,
  ...studyTools,
  ...planTools,
  ...literatureTools,
  ...reviewTools,
  ...analysisTools,
};
