export { People as default } from '@/components/admin/people';
