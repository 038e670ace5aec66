export { Inbox as default } from '@/components/review/inbox';
