import { REQUEST_LIMIT } from '@onrecord/domain/limits';
import { Hono } from 'hono';
import type { Auth } from '../auth/auth.ts';
import { atMost } from '../http/body-limit.ts';
import { explain } from '../http/failures.ts';
import { pageGuards } from '../http/page-guards.ts';
import type { Service } from '../service.ts';
import { assets } from './assets.ts';
import { dataPages } from './data/routes.ts';
import { Problem } from './kit/forms.tsx';
import { Page } from './kit/page.tsx';
import { signedIn } from './kit/visit.ts';

export function createSite(service: Service, auth: Auth): Hono {
  const site = new Hono();
  site.onError((error, c) => {
    const { status, message } = explain(error, c, service.log);
    return c.html(
      <Page title="That didn't work">
        <Problem message={message} />
      </Page>,
      status,
    );
  });
  site.use(pageGuards(service.settings));
  site.use('/data/*', signedIn(service, auth));
  site.route('/data', dataPages);
  site.use(atMost(REQUEST_LIMIT));
  site.route('/', assets);
  site.route('/', auth.pages);
  return site;
}
