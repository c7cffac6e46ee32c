import { deserializeGame, type SerializedGame } from '../../runtime/workers/serialized-game.js';
import type { WorkerPlace } from '../../runtime/workers/task.js';
import type { LayersArchitecture } from '../networks/architecture.js';
import { selectBackend } from '../networks/backend.js';
import { InputBatch } from '../networks/inputs.js';
import { LayersModel } from '../networks/layers-model.js';
import { loadFunction } from './load-function.js';

export interface ModelCheckSetup {
  readonly game: SerializedGame;
  readonly design: LayersArchitecture;
  readonly parameters: number;
  readonly modelPath?: string;
}

export interface ModelCheck {
  /** Throws if a worker thread lacks one of the model's layers, or the wasm backend lacks a gradient. */
  takeGradient(): Promise<void>;
}

export function start(
  { game, design, parameters, modelPath }: ModelCheckSetup,
  { index }: WorkerPlace,
): ModelCheck {
  return {
    async takeGradient() {
      if (index === 0) return;
      await selectBackend('wasm');
      await loadFunction('model', modelPath);
      const dealt = await deserializeGame(game);
      const model = await LayersModel.fromTopology(design.topology, dealt.ruleset.encoding);
      const batch = new InputBatch(dealt.ruleset.encoding);
      batch.add(dealt.seat());
      model.differentiate(() => {
        const { logits, values } = model.forward(batch, batch.rowsFrom(0));
        return logits.sum().add(values.sum());
      }, new Float32Array(parameters));
    },
  };
}
