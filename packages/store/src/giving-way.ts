/** Runs one organization's work, which `waited` for its turn or didn't. */
export type GivingWay = <T>(orgId: string, waited: boolean, work: () => Promise<T>) => Promise<T>;

/**
 * Taking turns at the database isn't enough: what a crowd does with its answers fills the event loop, and each of a quiet
 * organization's round trips then waits for it. So work that had to wait first lets other organizations finish what
 * didn't. Work loses that right after `mostMs`, so that a long import holds nobody up.
 */
export function givingWay(mostMs: number): GivingWay {
  const ahead = new Map<Promise<void>, string>();

  return async (orgId, waited, work) => {
    if (waited) {
      await Promise.all([...ahead].flatMap(([passed, owner]) => (owner === orgId ? [] : [passed])));
      return work();
    }
    const running = work();
    const passed = new Promise<void>((resolve) => {
      const timer = setTimeout(pass, mostMs);
      function pass(): void {
        clearTimeout(timer);
        ahead.delete(passed);
        resolve();
      }
      running.then(pass, pass);
    });
    ahead.set(passed, orgId);
    return running;
  };
}
