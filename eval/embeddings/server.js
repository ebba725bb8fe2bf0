import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from '@huggingface/transformers';

// An OpenAI-compatible embeddings endpoint on loopback, for `npm run eval`. It serves one ONNX model, which it downloads
// from Hugging Face by name.

const { PORT = '8377', EMBEDDINGS_MODEL: model = 'Xenova/all-MiniLM-L6-v2' } = process.env;
const extract = await pipeline('feature-extraction', model, { dtype: 'fp32' });

async function answer(request) {
  if (request.method !== 'POST' || request.url !== '/v1/embeddings') return [404, { error: 'POST to /v1/embeddings.' }];
  const sent = await json(request);
  if (sent.model !== model) return [404, { error: `This endpoint serves ${model} only.` }];
  const data = [];
  // One by one, because a batch is padded to its longest text.
  for (const text of [sent.input].flat()) {
    const vector = await extract(text, { pooling: 'mean', normalize: true });
    data.push({ object: 'embedding', index: data.length, embedding: [...vector.data] });
  }
  return [200, { object: 'list', model, data }];
}

createServer(async (request, response) => {
  const [status, body] = await answer(request).catch((error) => [400, { error: error.message }]);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}).listen(PORT, '127.0.0.1', () => console.log(`${model} is at http://127.0.0.1:${PORT}/v1`));
