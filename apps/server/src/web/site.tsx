import { REQUEST_LIMIT } from '@onrecord/domain/limits';
import { Refusal } from '@onrecord/domain/refusal';
import { Hono } from 'hono';
import type { Auth } from '../auth/auth.ts';
import { atMost } from '../http/body-limit.ts';
import { explain } from '../http/failures.ts';
import { pageGuards } from '../http/page-guards.ts';
import type { Service } from '../service.ts';
import { accountPages } from './account/routes.tsx';
import { assets } from './assets.ts';
import { dataPages } from './data/routes.ts';
import { Problem } from './kit/forms.tsx';
import { Page } from './kit/page.tsx';
import { signedIn } from './kit/visit.ts';
import { numberPages } from './numbers/routes.tsx';
import { organizationPages } from './organization/routes.ts';
import { proposalPages } from './proposals/routes.tsx';
import { recordPages } from './records/routes.tsx';
import { timelinePage } from './records/timeline.tsx';
import { reviewPages } from './review/routes.tsx';

const AREAS = {
  '/records': recordPages,
  '/proposals': proposalPages,
  '/review': reviewPages,
  '/numbers': numberPages,
  '/organization': organizationPages,
  '/account': accountPages,
};

export function createSite(service: Service, auth: Auth): Hono {
  const member = signedIn(service, auth);
  const site = new Hono();
  site.onError((error, c) => {
    const { status, message } = explain(error, c, service.log);
    return c.html(
      <Page title={status === 404 ? 'Not found' : "That didn't work"}>
        <Problem message={message} />
        <a href="/">Back to the record</a>
      </Page>,
      status,
    );
  });

  site.use(pageGuards(service.settings));
  // Uploads have a larger limit of their own.
  site.use('/data/*', member).route('/data', dataPages);
  site.use(atMost(REQUEST_LIMIT));
  site.route('/', assets);
  site.route('/', auth.pages);
  site.get('/', member, timelinePage);
  for (const [path, pages] of Object.entries(AREAS)) site.use(`${path}/*`, member).route(path, pages);
  site.all('*', () => {
    throw new Refusal('not_found', 'There is no page at this address.');
  });
  return site;
}
