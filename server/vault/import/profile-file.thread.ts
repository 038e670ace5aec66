import { defineTask } from '../task';
import { profileFile } from './profile-file';

export default defineTask(profileFile);
