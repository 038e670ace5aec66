export { AttachPage as default } from '@/components/attach/attach-page';
