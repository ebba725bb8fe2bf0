import { register } from 'node:module';

// The suite imports `globSync`, which Node 20 lacks, for a command that we don't run. This lets it load without it.

const moduleOf = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const withGlob = moduleOf(`export * from 'node:fs'; export const globSync = undefined;`);

register(
  moduleOf(`export const resolve = (name, context, next) =>
    next(name === 'fs' && context.parentURL.includes('/conformance/dist/') ? ${JSON.stringify(withGlob)} : name);`),
);
