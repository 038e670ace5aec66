export { StudyList as default } from '@/components/studies/study-list';
