export { ReviewPage as default } from '@/components/review/review-page';
