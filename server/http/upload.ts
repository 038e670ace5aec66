import { Refusal } from '@/lib/refusal';
import { actorOf } from '../auth/auth';
import { receiveFile } from '../release/intake';
import { authorise } from '../tools/define';
import { failureResponse } from './failure';

/** Takes one file of an upload as the request's body. `startImport` then names the upload. */
export async function upload(request: Request, uploadId: string): Promise<Response> {
  try {
    authorise(await actorOf(request.headers), 'admin');
    const name = new URL(request.url).searchParams.get('name');
    if (!name || !request.body) throw new Refusal('An upload needs a file and its name.');
    await receiveFile(uploadId, name, request.body as unknown as AsyncIterable<Uint8Array>);
    return new Response(null, { status: 204 });
  } catch (error) {
    return failureResponse('An upload', error);
  }
}
