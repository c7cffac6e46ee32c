import { KardsEnv } from 'kards-gym';

const env = new KardsEnv({ opponent: 'greedy' });

function button(label, act) {
  const onclick = () => {
    act();
    draw();
  };
  return Object.assign(document.createElement('button'), { textContent: label, onclick });
}

function draw() {
  const { game } = env;
  const moves = game.legalActions().map((action) => button(game.describe(action), () => env.step(action)));
  document.querySelector('#board').textContent = env.render();
  document
    .querySelector('#moves')
    .replaceChildren(...(game.over ? [button('Play again', () => env.reset())] : moves));
}

env.reset();
draw();
