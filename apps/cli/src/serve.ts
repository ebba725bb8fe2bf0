import { readSettings } from '@onrecord/server/settings';
import { startServer } from '@onrecord/server/start';

export async function serve(): Promise<void> {
  // Listening from the first moment lets a signal that comes during the start close the database properly too.
  const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  const settings = readSettings(process.env);
  const running = await startServer(settings);
  console.log(`OnRecord is running.\n  MCP URL: ${settings.PUBLIC_URL}/mcp\n  Site:    ${settings.PUBLIC_URL}`);
  await signalled;
  await running.stop();
  process.exit(0);
}
