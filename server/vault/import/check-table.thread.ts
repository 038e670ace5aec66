import { defineTask } from '../task';
import { checkTable } from './check-table';

export default defineTask(checkTable);
