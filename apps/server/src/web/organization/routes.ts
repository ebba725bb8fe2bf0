import { Hono } from 'hono';
import { posted } from '../kit/submit.ts';
import type { SignedIn } from '../kit/visit.ts';
import { activityPage } from './activity.tsx';
import { makeInvitation, revoke } from './invitations.tsx';
import { membersPage, removalPage, remove, setRole } from './members.tsx';
import { deleteIt, saveSettings, settingsPage } from './settings.tsx';

export const organizationPages = new Hono<SignedIn>()
  .get('/', (c) => membersPage(c))
  .post(
    '/invitations',
    posted(async (c, typed) => membersPage(c, await makeInvitation(c, typed)), membersPage),
  )
  .post('/invitations/:id/revoke', posted(revoke, membersPage))
  .post('/members/:id/role', posted(setRole, membersPage))
  .get('/members/:id/remove', removalPage)
  .post('/members/:id/remove', posted(remove, removalPage))
  .get('/settings', settingsPage)
  .post('/settings', posted(saveSettings, settingsPage))
  .post('/delete', posted(deleteIt, settingsPage))
  .get('/activity', activityPage);
