import type { Child } from 'hono/jsx';
import { show } from '../kit/layout.tsx';
import { Heading, Tabs } from '../kit/parts.tsx';
import type { Visit } from '../kit/visit.ts';

const TABS = { Members: '/organization', Settings: '/organization/settings', Activity: '/organization/activity' };

/** One of the organization's pages. Only admins have more than the first. */
export function showOrganization(c: Visit, tab: keyof typeof TABS, content: Child): Promise<Response> {
  const { orgName, role } = c.var.caller;
  return show(
    c,
    { title: tab, area: '/organization' },
    <>
      <Heading title={orgName} />
      {role === 'admin' && (
        <Tabs
          label="Organization"
          tabs={Object.entries(TABS).map(([label, href]) => [href, label])}
          current={TABS[tab]}
        />
      )}
      {content}
    </>,
  );
}
