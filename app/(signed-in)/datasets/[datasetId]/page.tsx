export { GrantedOverview as default } from '@/components/catalogue/overview';
