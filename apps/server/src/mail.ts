import { HTTPException } from 'hono/http-exception';
import { createTransport } from 'nodemailer';
import type { Settings } from './settings.ts';

export interface Mail {
  to: string;
  subject: string;
  text: string;
}

const PATIENCE_MS = 8000;

/** Sends plain text to one address, through SMTP_URL. */
export async function sendMail({ SMTP_URL, MAIL_FROM, PUBLIC_URL }: Settings, mail: Mail): Promise<void> {
  const transport = createTransport({
    url: SMTP_URL,
    dnsTimeout: PATIENCE_MS,
    connectionTimeout: PATIENCE_MS,
    greetingTimeout: PATIENCE_MS,
    socketTimeout: PATIENCE_MS,
  });
  const from = MAIL_FROM ?? { name: 'OnRecord', address: `onrecord@${new URL(PUBLIC_URL).hostname}` };
  try {
    // As an object, the address can't be read as a list of several.
    await transport.sendMail({ ...mail, from, to: { name: '', address: mail.to } });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new HTTPException(503, {
      message: `The mail server didn't take the message (${code}). Try again later, or ask the operator to check SMTP_URL.`,
    });
  } finally {
    transport.close();
  }
}
