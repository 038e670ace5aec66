import { defineTask } from '../task';
import { nearColumns } from './near-columns';

export default defineTask(nearColumns);
