export { Resume as default } from '@/components/study/resume';
