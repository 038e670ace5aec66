export const JOB_POLL_MS = 700;

export function isUnfinished(job: { status: string } | null | undefined): boolean {
  return job?.status === 'queued' || job?.status === 'running';
}
