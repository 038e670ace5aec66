export { StudyRecord as default } from '@/components/study/record';
