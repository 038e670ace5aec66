import { runFitJob } from '@/lib/ml/fit-job';
import { defineTask } from '../task';

export default defineTask(runFitJob);
