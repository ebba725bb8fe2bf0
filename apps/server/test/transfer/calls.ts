import type { TestServer } from '../harness.ts';

/** The HTTP API, as a script would call it with a member's token. */
export function apiOf(server: TestServer, { token }: { token: string }) {
  const request = (path, init = {}) =>
    fetch(`${server.url}/api/v1/${path}`, { headers: { authorization: `Bearer ${token}` }, ...init });
  const post = async (path, body) => {
    const sent = typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
    const response = await request(path, { method: 'POST', body: sent });
    return { status: response.status, ...(await response.json()) };
  };
  return {
    request,
    post,
    import: (texts, more = {}) => {
      const files = Object.entries(texts).map(([path, text]) => ({ path, text }));
      return post('import', { folder: 'docs/adr', files, ...more });
    },
    export: async () => (await request('export')).json(),
  };
}

export function adr(title, status = 'Accepted', { on = '2024-03-05', why = 'We needed to choose.' } = {}) {
  return `# ${title}\n\nDate: ${on}\n\n## Status\n\n${status}\n\n## Context\n\n${why}\n\n## Decision\n\nAs the title says.\n`;
}
