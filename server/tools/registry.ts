import { analysisTools } from './analysis';
import { attachmentTools } from './attachments';
import { auditTools } from './audits';
import { catalogueTools } from './catalogue';
import { codeTools } from './codes';
import { cohortTools } from './cohorts';
import { datasetTools } from './datasets';
import { editingTools } from './editing';
import { guidelineTools } from './guidelines';
import { harmoniseTools } from './harmonise';
import { homeTools } from './home';
import { importTools } from './imports';
import { literatureTools } from './literature';
import { mappingTools } from './mappings';
import { modelTools } from './models';
import { oversightTools } from './oversight';
import { paperworkTools } from './paperwork';
import { peopleTools } from './people';
import { planTools } from './plan';
import { questionTools } from './questions';
import { reviewTools } from './review';
import { skillDraftTools } from './skill-drafts';
import { skillFileTools } from './skill-files';
import { skillTools } from './skills';
import { studyTools } from './studies';
import { syntheticTools } from './synthetic';
import { teamTools } from './team';
import { tokenTools } from './tokens';

/** Every operation that needs no language model, by its public name. */
export const tools = {
  ...peopleTools,
  ...homeTools,
  ...oversightTools,
  ...modelTools,
  ...tokenTools,
  ...datasetTools,
  ...importTools,
  ...attachmentTools,
  ...catalogueTools,
  ...mappingTools,
  ...harmoniseTools,
  ...syntheticTools,
  ...studyTools,
  ...cohortTools,
  ...codeTools,
  ...skillTools,
  ...skillDraftTools,
  ...skillFileTools,
  ...guidelineTools,
  ...questionTools,
  ...planTools,
  ...paperworkTools,
  ...literatureTools,
  ...editingTools,
  ...teamTools,
  ...reviewTools,
  ...analysisTools,
  ...auditTools,
};
