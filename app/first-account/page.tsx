export { FirstAccount as default } from '@/components/account/first-account';
