// Runs an exported model in a process that holds nothing of kards-gym. It reads a job, and prints the outputs.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import * as tf from '@tensorflow/tfjs';

const { folder, loader, backend, observations } = await json(process.stdin);
if (backend === 'wasm') await import('@tensorflow/tfjs-backend-wasm');
if (backend === 'tensorflow') await import('@tensorflow/tfjs-node');
if (!(await tf.setBackend(backend))) throw new Error(`No ${backend} backend.`);

const server = createServer(({ url }, response) => response.end(readFileSync(join(folder, url))));
await once(server.listen(0, '127.0.0.1'), 'listening');
const place = backend === 'tensorflow' ? `file://${folder}` : `http://127.0.0.1:${server.address().port}`;
const load = { loadGraphModel: tf.loadGraphModel, loadLayersModel: tf.loadLayersModel }[loader];
const model = await load(`${place}/model.json`).finally(() => server.close());

const predict = (rows) => model.predict(tf.tensor2d(rows)).map((output) => output.arraySync());
console.log(JSON.stringify({ batch: predict(observations), alone: predict(observations.slice(0, 1)) }));
