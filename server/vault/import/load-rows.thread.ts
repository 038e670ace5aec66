import { defineTask } from '../task';
import { loadRows } from './load-rows';

export default defineTask(loadRows);
