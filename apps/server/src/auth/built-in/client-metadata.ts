import { fetchClientMetadataResource } from '@better-auth/cimd/node';

/** What a client says about itself that we have a use for. Its scopes and application type are too often wrong. */
const HEEDED = new Set([
  'client_id',
  'client_name',
  'client_uri',
  'redirect_uris',
  'grant_types',
  'response_types',
  'token_endpoint_auth_method',
  'jwks',
  'jwks_uri',
  'software_id',
  'software_version',
]);

const LARGEST_DOCUMENT = 64 * 1024;

/** As JSON. RFC 7591 lets a server ignore metadata. The application type is inferred from the redirect addresses. */
export function heededMetadata(metadata: object): string {
  const heeded = Object.entries(metadata).filter(([name, value]) => HEEDED.has(name) && value !== null);
  return JSON.stringify(Object.fromEntries(heeded), (_name, value) =>
    typeof value === 'string' ? value.replaceAll('\0', '') : value,
  );
}

/**
 * Fetches a Client ID Metadata Document, or the keys it points to. The transport resolves the name once, refuses
 * any address that isn't public, and follows no redirect.
 */
export const fetchClientDocument: typeof fetchClientMetadataResource = async (input, init) => {
  const response = await fetchClientMetadataResource(input, init);
  if (response.status !== 200) return response;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > LARGEST_DOCUMENT) throw new Error('The document is too large.');
    chunks.push(chunk);
  }
  const document = JSON.parse(Buffer.concat(chunks).toString());
  const headers = new Headers(response.headers);
  headers.delete('content-length');
  return new Response('client_id' in document ? heededMetadata(document) : JSON.stringify(document), { headers });
};
