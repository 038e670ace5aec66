export { StudyLayout as default } from '@/components/study/study-layout';
